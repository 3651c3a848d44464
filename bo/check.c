/* The held-out check. Answers to the same designs form a group, which is held out whole and counts once in
 * the interval. Pairs are cross-validated. Sliders are predicted from earlier sliders only, since each later
 * one was placed by the answers before it and would give them away. Every fold starts from the default prior,
 * as the model's own weights and scales have seen all the answers. */
#include <stdlib.h>

#include "numeric.h"
#include "solver.h"

enum {
    FOLDS = 8,
    RIVALS = 32
};

static const size_t MOST_ANSWERS = 6000;
static const double Z_INTERVAL = 1.96;
static const double Z_SIGNAL = 2.5; /* stricter, as a study is checked many times */
static const double Z_PROMISING = 1.2;

/* Numbers of groups that it takes to find a signal, to deny one, and to deny a promising one. */
static const size_t TO_FIND = 25, TO_DENY = 80, TO_DENY_PROMISING = 200;

/* Each cross-validated answer also helps to predict the others, which adds up to this much variance. */
static const double OVERLAP = 1.5;
static const double CLEAR_ACCURACY = 0.6;

/* Each stratum is scored apart and has chance at one half, or mirrors another that makes up for it. So a
 * crowd that favours one side, or the middle of a slider, gains nothing by that. */
enum stratum {
    SLID,
    CHOSE_LEFT,
    CHOSE_RIGHT,
    STRATA,
    UNSCORED = STRATA
};

struct held {
    const struct bo_answer *answer;
    uint64_t group;
    size_t fold;
    enum stratum stratum;
    double score;
};

struct validation {
    const struct bo_model *model;
    const struct bo_answers *answers;
    struct held *held; /* one for each answer, sorted by group */
    size_t rival_count;
    double rivals[RIVALS]; /* where other sliders were left */
};

static int by_group(const void *a, const void *b)
{
    const struct held *x = a, *y = b;
    if (x->group != y->group)
        return x->group < y->group ? -1 : 1;
    return (x->answer > y->answer) - (x->answer < y->answer);
}

static void deal(struct validation *validation)
{
    const struct bo_answers *answers = validation->answers;
    struct held *held = validation->held;
    size_t sliders = 0, seen = 0;
    for (size_t i = 0; i < answers->count; i++) {
        const struct bo_answer *answer = &answers->items[i];
        held[i] = (struct held){.answer = answer, .group = answer->key};
        held[i].stratum = bo_excluded(answers, answer->worker) ? UNSCORED
                          : answer->task.type == BO_SLIDER     ? SLID
                          : answer->value < 3                  ? CHOSE_LEFT
                          : answer->value > 3                  ? CHOSE_RIGHT
                                                               : UNSCORED;
        sliders += held[i].stratum == SLID;
    }
    for (size_t i = 0; i < answers->count; i++) {
        if (held[i].stratum != SLID)
            continue;
        held[i].fold = seen * FOLDS / sliders;
        if (seen++ * RIVALS >= validation->rival_count * sliders)
            validation->rivals[validation->rival_count++] = answers->items[i].value;
    }
    qsort(held, answers->count, sizeof *held, by_group);
    for (size_t i = 0, dealt = 0; i < answers->count; i++) {
        if (i && held[i].group == held[i - 1].group)
            held[i].fold = held[i - 1].fold;
        else if (held[i].stratum != SLID)
            held[i].fold = dealt++ % FOLDS;
    }
}

static double goodness_at(const struct bo_posterior *posterior, const struct bo_task *task, double t)
{
    double design[BO_MAX_PARAMETERS];
    bo_slider_design(task, posterior->basis.shape.parameters, t, design);
    return bo_posterior_goodness(posterior, design);
}

static double win(double lead)
{
    return lead > 0 ? 1 : lead < 0 ? 0 : 0.5;
}

/* How often the chosen design is ranked above the other of its pair, or above those at the rival positions.
 */
static double score(const struct validation *validation, const struct bo_posterior *posterior,
                    const struct held *held)
{
    const struct bo_task *task = &held->answer->task;
    if (held->stratum != SLID) {
        double side = held->stratum == CHOSE_RIGHT;
        return win(goodness_at(posterior, task, side) - goodness_at(posterior, task, 1 - side));
    }
    double chosen = goodness_at(posterior, task, held->answer->value), wins = 0;
    for (size_t r = 0; r < validation->rival_count; r++)
        wins += win(chosen - goodness_at(posterior, task, validation->rivals[r]));
    return wins / validation->rival_count;
}

static enum bo_status run_fold(struct validation *validation, size_t fold, struct bo_answer *room)
{
    struct bo_shape shape = validation->model->posterior->basis.shape;
    bo_prior_narrow(&shape);
    struct bo_answers rest = *validation->answers;
    rest.items = room;
    rest.count = 0;
    for (size_t i = 0; i < validation->answers->count; i++) {
        const struct held *held = &validation->held[i];
        if (held->fold < fold || (held->fold > fold && held->answer->task.type == BO_PAIR))
            rest.items[rest.count++] = *held->answer;
    }
    struct bo_posterior *posterior = NULL;
    struct bo_observations observations;
    enum bo_status status = bo_observe(&rest, validation->model->method, &observations);
    if (!status)
        status = bo_posterior_alloc(&shape, bo_prior_scales(validation->model->method), &posterior);
    if (!status)
        status = bo_solve(posterior, &observations, NULL);
    for (size_t i = 0; !status && i < validation->answers->count; i++)
        if (validation->held[i].fold == fold)
            validation->held[i].score = score(validation, posterior, &validation->held[i]);
    bo_posterior_free(posterior);
    free(observations.items);
    return status;
}

static enum bo_signal verdict(double accuracy, double error, size_t groups)
{
    if (groups >= TO_FIND && accuracy - Z_SIGNAL * error > 0.5)
        return accuracy - Z_INTERVAL * error > CLEAR_ACCURACY ? BO_SIGNAL_CLEAR : BO_SIGNAL_WEAK;
    bool promising = accuracy - Z_PROMISING * error > 0.5;
    return groups < (promising ? TO_DENY_PROMISING : TO_DENY) ? BO_SIGNAL_TOO_FEW : BO_SIGNAL_NONE;
}

static struct bo_check summarize(const struct held *held, size_t count)
{
    double size[STRATA + 1] = {0}, mean[STRATA + 1] = {0};
    size_t groups = 0;
    for (size_t i = 0; i < count; i++) {
        groups += !i || held[i].group != held[i - 1].group;
        size[held[i].stratum]++;
        mean[held[i].stratum] += held[i].score;
    }
    /* Both sides weigh alike. If only one was ever chosen, the pairs cannot be told from a habit. */
    double side = size[CHOSE_LEFT] && size[CHOSE_RIGHT] ? (size[CHOSE_LEFT] + size[CHOSE_RIGHT]) / 2 : 0;
    double weight[STRATA + 1] = {size[SLID], side, side}, total = size[SLID] + 2 * side;
    struct bo_check check = {verdict(0.5, 1, groups), total, 0.5, 0, 1};
    if (!total)
        return check;
    check.accuracy = 0;
    for (size_t s = 0; s < STRATA; s++) {
        mean[s] /= fmax(size[s], 1);
        check.accuracy += weight[s] / total * mean[s];
    }
    /* The variance, with groups as the units. A stratum of a few answers can look exact by luck, so each is
     * also given the variance of one coin toss more. */
    double variance = 0, residual = 0;
    for (size_t s = 0; s < STRATA; s++)
        variance += bo_square(weight[s] / total / fmax(size[s], 1)) / 4;
    for (size_t i = 0; i < count; i++) {
        enum stratum s = held[i].stratum;
        residual += weight[s] / total / size[s] * (held[i].score - mean[s]);
        if (i + 1 == count || held[i + 1].group != held[i].group) {
            variance += residual * residual * (s == SLID ? 1 : OVERLAP);
            residual = 0;
        }
    }
    double error = sqrt(variance * groups / fmax(groups - 1, 1));
    check.low = fmax(check.accuracy - Z_INTERVAL * error, 0);
    check.high = fmin(check.accuracy + Z_INTERVAL * error, 1);
    check.signal = verdict(check.accuracy, error, groups);
    return check;
}

enum bo_status bo_check(const struct bo_model *model, const struct bo_answers *answers,
                        struct bo_check *check)
{
    if (answers->parameters != model->posterior->basis.shape.parameters)
        return BO_EINVAL;
    struct bo_answers sample;
    enum bo_status status = bo_answers_thin(answers, MOST_ANSWERS, &sample);
    struct validation validation = {model, &sample, .held = calloc(sample.count + 1, sizeof(struct held))};
    struct bo_answer *room = calloc(sample.count + 1, sizeof *room);
    if (!validation.held || !room)
        status = BO_ENOMEM;
    if (!status)
        deal(&validation);
    for (size_t fold = 0; !status && fold < FOLDS; fold++)
        status = run_fold(&validation, fold, room);
    if (!status)
        *check = summarize(validation.held, sample.count);
    free(room);
    free(validation.held);
    free(sample.items);
    return status;
}
