#include "observations.h"

#include <stdlib.h>

#include <gsl/gsl_statistics_double.h>

#include "numeric.h"

struct round {
    unsigned number;
    size_t count, kept; /* answers, and those of them that are not excluded */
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
                   const struct bo_answer *answer, double value, bool excluded)
{
    static const size_t rows[] = {[BO_RATING] = 2, [BO_CHOICE] = BO_TICKS, [BO_MEDIAN] = 3};
    double weight = type == BO_MEDIAN || isnan(answer->earlier) ? 1 : BO_REPEAT_WEIGHT;
    observations->items[observations->count++] =
        (struct bo_observation){type, answer, value, weight, excluded, observations->rows, rows[type]};
    observations->rows += rows[type];
    observations->excluded += excluded;
}

/* A late answer is unused, as it would move the next round's slider. */
static void add_to_round(struct bo_observations *observations, struct round *round,
                         const struct bo_answer *answer, bool excluded)
{
    if (++round->count > BO_ROUND_ANSWERS)
        return;
    if (answer->task.type == BO_PAIR) {
        append(observations, BO_RATING, answer, answer->value, excluded);
        return;
    }
    if (!excluded)
        round->values[round->kept++] = answer->value;
    if (round->count == BO_ROUND_ANSWERS)
        append(observations, BO_MEDIAN, answer, gsl_stats_median(round->values, 1, round->kept),
               !round->kept);
}

enum bo_status bo_observe(const struct bo_answers *answers, enum bo_method method,
                          struct bo_observations *observations)
{
    *observations = (struct bo_observations){.answers = answers};
    observations->items = calloc(answers->count + 1, sizeof *observations->items);
    struct rounds rounds = {.items = calloc(answers->count + 1, sizeof *rounds.items)};
    enum bo_status status = observations->items && rounds.items ? BO_OK : BO_ENOMEM;
    for (size_t i = 0; !status && i < answers->count; i++) {
        const struct bo_answer *answer = &answers->items[i];
        bool excluded = bo_excluded(answers, answer->worker);
        if (method == BO_CLASSIC && answer->task.round)
            add_to_round(observations, find_round(&rounds, answer->task.round), answer, excluded);
        else
            append(observations, answer->task.type == BO_PAIR ? BO_RATING : BO_CHOICE, answer, answer->value,
                   excluded);
    }
    free(rounds.items);
    return status;
}

enum bo_status bo_observations_select(const struct bo_observations *all, const bool *wanted,
                                      struct bo_observations *selected)
{
    *selected = (struct bo_observations){.answers = all->answers};
    selected->items = calloc(all->count + 1, sizeof *selected->items);
    if (!selected->items)
        return BO_ENOMEM;
    for (const struct bo_observation *item = all->items; item < all->items + all->count; item++)
        if (wanted[item->answer->worker])
            append(selected, item->type, item->answer, item->value, item->excluded);
    return BO_OK;
}

void bo_observation_design(const struct bo_observation *observation, size_t parameters, size_t row,
                           double *design)
{
    bool median = observation->type == BO_MEDIAN && row == 1;
    double t = median ? observation->value : (double)row / (observation->rows - 1);
    bo_slider_design(&observation->answer->task, parameters, t, design);
}
