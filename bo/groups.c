/* Groups as the caller sees them: searched for in a sample, fitted, and then told of every worker. */
#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_sort_double.h>

#include "growth.h"
#include "sample.h"

static const double SPREAD = 0.55;
/* Samples bound the time: one to search in, and a larger one to fit what was found. */
static const size_t SEARCH_ROWS = 10000, FINAL_ROWS = 40000;
static const size_t FINAL_ROUNDS = 2;

/* Carry a mixture over to a panel of these answers. */
static enum bo_status move(struct bo_mixture *mixture, const struct bo_answers *answers,
                           struct bo_panel *panel)
{
    struct bo_mixture moved = {0};
    enum bo_status status = bo_panel_init(panel, answers);
    if (!status)
        status = bo_mixture_copy(mixture, panel, &moved);
    bo_mixture_clear(mixture);
    *mixture = moved;
    return status;
}

static void enter(struct bo_groups *groups, size_t worker, int group, struct bo_verdict verdict)
{
    bool belongs = verdict.trust >= 0.5 && !(verdict.doubts & BO_DOUBT_UNLIKE_CROWD);
    groups->group_of[worker] = belongs ? group : -1;
    groups->trust[worker] = verdict.trust;
    groups->doubts[worker] = verdict.doubts;
}

static enum bo_status report_one(const struct bo_model *crowd, struct bo_groups *groups)
{
    for (size_t w = 0; w < groups->workers; w++)
        enter(groups, w, 0, (struct bo_verdict){bo_model_trust(crowd, w), bo_model_doubts(crowd, w)});
    groups->count = 1;
    groups->shares[0] = 1;
    return bo_model_copy(crowd, groups->models);
}

/* The mixture's panel holds all the answers. Takes its tastes. */
static enum bo_status report_several(const struct bo_model *crowd, struct bo_mixture *mixture,
                                     struct bo_groups *groups)
{
    size_t order[BO_MAX_GROUPS];
    double total = 0;
    for (size_t k = 0; k < mixture->count; k++)
        total += mixture->shares[k];
    gsl_sort_largest_index(order, mixture->count, mixture->shares, 1, mixture->count);
    groups->count = mixture->count;
    enum bo_status status = BO_OK;
    for (size_t g = 0; !status && g < groups->count; g++) {
        size_t k = order[g];
        bo_panel_judge(mixture->panel, mixture->tastes[k]);
        for (size_t w = 0; w < groups->workers; w++) {
            if (bo_mixture_nearest(mixture, w) != k)
                continue;
            bool indifferent = bo_mixture_place(mixture, w, (double[BO_KINDS]){0}) == BO_INDIFFERENT;
            enter(groups, w, indifferent ? -1 : (int)g, bo_workers_verdict(mixture->panel->workers, w));
        }
        groups->shares[g] = mixture->shares[k] / total;
        status = bo_taste_model(crowd, mixture->tastes[k], &groups->models[g]);
        mixture->tastes[k] = NULL;
    }
    return status;
}

static enum bo_status conclude(const struct bo_model *crowd, const struct bo_answers *answers,
                               struct bo_mixture *mixture, struct bo_groups *groups)
{
    struct bo_answers sample;
    struct bo_panel larger = {0}, whole = {0};
    enum bo_status status = bo_answers_sample(answers, NULL, FINAL_ROWS, &sample);
    if (!status && sample.count > mixture->panel->observations.count) {
        status = move(mixture, &sample, &larger);
        if (!status)
            status = bo_mixture_fit(mixture, FINAL_ROUNDS);
    }
    if (!status)
        status = move(mixture, answers, &whole);
    if (!status)
        status = report_several(crowd, mixture, groups);
    bo_panel_clear(&whole);
    bo_panel_clear(&larger);
    free(sample.items);
    return status;
}

static enum bo_status find(const struct bo_model *crowd, const struct bo_answers *answers,
                           struct bo_groups *groups)
{
    struct bo_answers sample = {0};
    struct bo_departure departure;
    struct bo_panel panel = {0};
    struct bo_mixture mixture = {0};
    enum bo_status status = bo_departures_init(&departure, crowd->posterior, &SPREAD, 1);
    if (!status)
        status = bo_answers_sample(answers, NULL, SEARCH_ROWS, &sample);
    if (!status)
        status = bo_panel_init(&panel, &sample);
    if (!status)
        status = bo_mixture_init(&mixture, &departure, &panel);
    if (!status)
        status = bo_mixture_grow(&mixture);
    if (!status)
        status = mixture.count > 1 ? conclude(crowd, answers, &mixture, groups) : report_one(crowd, groups);
    bo_mixture_clear(&mixture);
    bo_panel_clear(&panel);
    bo_departures_clear(&departure, 1);
    free(sample.items);
    return status;
}

static enum bo_status dismiss_absent(const struct bo_answers *answers, struct bo_groups *groups)
{
    bool *counted = calloc(answers->workers + 1, sizeof *counted);
    if (!counted)
        return BO_ENOMEM;
    for (size_t i = 0; i < answers->count; i++)
        counted[answers->items[i].worker] = true;
    for (size_t w = 0; w < answers->workers; w++)
        if (!counted[w] || bo_excluded(answers, w))
            groups->group_of[w] = -1;
    free(counted);
    return BO_OK;
}

enum bo_status bo_find_groups(const struct bo_model *crowd, const struct bo_answers *answers,
                              struct bo_groups *groups)
{
    *groups = (struct bo_groups){0};
    if (answers->parameters != crowd->posterior->basis.shape.parameters)
        return BO_EINVAL;
    groups->workers = answers->workers;
    groups->group_of = calloc(answers->workers + 1, sizeof *groups->group_of);
    groups->trust = calloc(answers->workers + 1, sizeof *groups->trust);
    groups->doubts = calloc(answers->workers + 1, sizeof *groups->doubts);
    enum bo_status status =
        groups->group_of && groups->trust && groups->doubts ? find(crowd, answers, groups) : BO_ENOMEM;
    if (!status)
        status = dismiss_absent(answers, groups);
    if (status)
        bo_groups_clear(groups);
    return status;
}

void bo_groups_clear(struct bo_groups *groups)
{
    for (size_t g = 0; g < BO_MAX_GROUPS; g++)
        bo_model_free(groups->models[g]);
    free(groups->group_of);
    free(groups->trust);
    free(groups->doubts);
    *groups = (struct bo_groups){0};
}
