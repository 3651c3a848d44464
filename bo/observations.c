#include "observations.h"

#include <stdlib.h>

#include <gsl/gsl_statistics_double.h>

struct round {
    unsigned number;
    size_t count;
    double values[BO_ROUND_ANSWERS];
};

struct rounds {
    size_t count;
    struct round *items;
};

/* Searches from the latest round, which is nearly always the one wanted. */
static struct round *find_round(struct rounds *rounds, unsigned number)
{
    for (size_t i = rounds->count; i-- > 0;)
        if (rounds->items[i].number == number)
            return &rounds->items[i];
    rounds->items[rounds->count] = (struct round){.number = number};
    return &rounds->items[rounds->count++];
}

static void append(struct bo_observations *observations, enum bo_observation_type type,
                   const struct bo_answer *answer, double value)
{
    static const size_t rows[] = {[BO_RATING] = 2, [BO_CHOICE] = BO_TICKS, [BO_MEDIAN] = 3};
    observations->items[observations->count++] =
        (struct bo_observation){type, answer, value, observations->rows, rows[type]};
    observations->rows += rows[type];
}

enum bo_status bo_observe(const struct bo_answers *answers, enum bo_method method,
                          struct bo_observations *observations)
{
    *observations = (struct bo_observations){.parameters = answers->parameters, .workers = answers->workers};
    observations->items = calloc(answers->count + 1, sizeof *observations->items);
    struct rounds rounds = {.items = calloc(answers->count + 1, sizeof *rounds.items)};
    enum bo_status status = observations->items && rounds.items ? BO_OK : BO_ENOMEM;
    for (size_t i = 0; !status && i < answers->count; i++) {
        const struct bo_answer *answer = &answers->items[i];
        if (answer->task.type == BO_PAIR) {
            append(observations, BO_RATING, answer, answer->value);
        } else if (method != BO_CLASSIC || !answer->task.round) {
            append(observations, BO_CHOICE, answer, answer->value);
        } else {
            struct round *round = find_round(&rounds, answer->task.round);
            if (round->count == BO_ROUND_ANSWERS)
                continue;
            round->values[round->count++] = answer->value;
            if (round->count == BO_ROUND_ANSWERS)
                append(observations, BO_MEDIAN, answer, gsl_stats_median(round->values, 1, round->count));
        }
    }
    free(rounds.items);
    return status;
}

void bo_observation_design(const struct bo_observation *observation, size_t parameters, size_t row,
                           double *design)
{
    bool median = observation->type == BO_MEDIAN && row == 1;
    double t = median ? observation->value : (double)row / (observation->rows - 1);
    bo_slider_design(&observation->answer->task, parameters, t, design);
}
