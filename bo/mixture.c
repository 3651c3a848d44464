#include "mixture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_statistics_double.h>

static const size_t SHARE_STEPS = 8;
static const double SETTLED = 0.5; /* a round that gains less log evidence is the last */

/* A worker less likely than this to have a taste is left out of its fit. */
static const double STRANGER = 0.003;

void bo_mixture_weigh(const struct bo_mixture *mixture, size_t worker, double logs[BO_KINDS])
{
    for (size_t k = 0; k < BO_KINDS; k++)
        logs[k] = mixture->shares[k] > 0 ? log(mixture->shares[k]) + mixture->fits[worker][k] : -INFINITY;
}

size_t bo_mixture_place(const struct bo_mixture *mixture, size_t worker, double chances[BO_KINDS])
{
    bo_mixture_weigh(mixture, worker, chances);
    bo_normalize(chances, BO_KINDS);
    return gsl_stats_max_index(chances, 1, BO_KINDS);
}

size_t bo_mixture_nearest(const struct bo_mixture *mixture, size_t worker)
{
    double logs[BO_KINDS];
    bo_mixture_weigh(mixture, worker, logs);
    return gsl_stats_max_index(logs, 1, mixture->count);
}

static void judge_by(struct bo_mixture *mixture, size_t kind)
{
    bo_panel_judge(mixture->panel, kind == BO_INDIFFERENT ? NULL : mixture->tastes[kind]);
    for (size_t w = 0; w < mixture->panel->size; w++) {
        struct bo_account account = bo_workers_account(mixture->panel->workers, w);
        mixture->fits[w][kind] = account.earnest;
        if (kind == BO_INDIFFERENT)
            mixture->fits[w][BO_OTHERWISE] = account.otherwise;
    }
}

/* One step of expectation-maximization, with half a worker more of each kind so that none dies out. Returns
 * the log likelihood before it. */
static double update_shares(struct bo_mixture *mixture)
{
    double sizes[BO_KINDS] = {0}, likelihood = 0;
    for (size_t w = 0; w < mixture->panel->size; w++) {
        double chances[BO_KINDS];
        bo_mixture_weigh(mixture, w, chances);
        likelihood += bo_normalize(chances, BO_KINDS);
        for (size_t k = 0; k < BO_KINDS; k++)
            sizes[k] += chances[k];
    }
    for (size_t k = 0; k < BO_KINDS; k++)
        if (mixture->shares[k] > 0)
            mixture->shares[k] = (sizes[k] + 0.5) / (mixture->panel->size + 0.5 * (mixture->count + 2));
    return likelihood;
}

static void appraise(struct bo_mixture *mixture)
{
    for (size_t step = 0; step < SHARE_STEPS; step++)
        mixture->evidence = update_shares(mixture);
    for (size_t k = 0; k < mixture->count; k++) /* a share is one more number to be learned */
        mixture->evidence -=
            bo_departure_cost(mixture->departure, mixture->tastes[k]) + log(mixture->panel->size + 1) / 2;
}

enum bo_status bo_mixture_copy(const struct bo_mixture *mixture, struct bo_panel *panel,
                               struct bo_mixture *copy)
{
    *copy = *mixture;
    memset(copy->tastes, 0, sizeof copy->tastes);
    copy->panel = panel;
    copy->fits = calloc(panel->size + 1, sizeof *copy->fits);
    enum bo_status status = copy->fits ? BO_OK : BO_ENOMEM;
    for (size_t k = 0; !status && k < mixture->count; k++)
        status = bo_posterior_copy(mixture->tastes[k], &copy->tastes[k]);
    if (status)
        return status;
    if (panel == mixture->panel) {
        memcpy(copy->fits, mixture->fits, panel->size * sizeof *copy->fits);
        return BO_OK;
    }
    for (size_t k = 0; k < copy->count; k++)
        judge_by(copy, k);
    judge_by(copy, BO_INDIFFERENT);
    copy->evidence = -INFINITY;
    return BO_OK;
}

enum bo_status bo_mixture_init(struct bo_mixture *mixture, const struct bo_departure *departure,
                               struct bo_panel *panel)
{
    double doubted = 1 - bo_workers_prior_trust();
    struct bo_mixture crowd = {
        .departure = departure,
        .count = 1,
        .tastes = {(struct bo_posterior *)departure->crowd},
        .shares = {1 - doubted, [BO_INDIFFERENT] = doubted / 2, [BO_OTHERWISE] = doubted / 2},
    };
    return bo_mixture_copy(&crowd, panel, mixture);
}

void bo_mixture_clear(struct bo_mixture *mixture)
{
    for (size_t k = 0; k < BO_MAX_GROUPS; k++)
        bo_posterior_free(mixture->tastes[k]);
    free(mixture->fits);
    *mixture = (struct bo_mixture){0};
}

/* With no `elsewhere`, the members are founders, and are judged by the usual habits. */
static enum bo_status fit_members(struct bo_mixture *mixture, size_t taste, const bool *members,
                                  const double *elsewhere)
{
    struct bo_observations theirs;
    enum bo_status status = bo_observations_select(&mixture->panel->observations, members, &theirs);
    theirs.elsewhere = elsewhere;
    if (!status)
        status = bo_departure_fit(mixture->departure, &theirs, !elsewhere, mixture->tastes[taste], NULL);
    if (!status)
        judge_by(mixture, taste);
    free(theirs.items);
    return status;
}

enum bo_status bo_mixture_add(struct bo_mixture *mixture, const bool *founders)
{
    size_t added = mixture->count++;
    for (size_t k = 0; k < BO_KINDS; k++)
        mixture->shares[k] *= (double)added / mixture->count;
    mixture->shares[added] = 1.0 / mixture->count;
    mixture->evidence = -INFINITY;
    enum bo_status status = bo_posterior_copy(mixture->departure->crowd, &mixture->tastes[added]);
    return status ? status : fit_members(mixture, added, founders, NULL);
}

void bo_mixture_drop(struct bo_mixture *mixture, size_t taste)
{
    size_t last = --mixture->count;
    bo_posterior_free(mixture->tastes[taste]);
    mixture->tastes[taste] = mixture->tastes[last];
    mixture->tastes[last] = NULL;
    mixture->shares[taste] = mixture->shares[last];
    mixture->shares[last] = 0;
    for (size_t w = 0; w < mixture->panel->size; w++)
        mixture->fits[w][taste] = mixture->fits[w][last];
    update_shares(mixture);
    mixture->evidence = -INFINITY;
}

/* The solver climbs the likelihood of the whole mixture, with the other kinds held. */
static enum bo_status fit_taste(struct bo_mixture *mixture, size_t taste, bool *members, double *elsewhere)
{
    for (size_t w = 0; w < mixture->panel->size; w++) {
        double logs[BO_KINDS];
        bo_mixture_place(mixture, w, logs);
        members[w] = logs[taste] > STRANGER;
        bo_mixture_weigh(mixture, w, logs);
        logs[taste] = -INFINITY;
        elsewhere[w] = bo_normalize(logs, BO_KINDS) - log(mixture->shares[taste]);
    }
    return fit_members(mixture, taste, members, elsewhere);
}

enum bo_status bo_mixture_fit(struct bo_mixture *mixture, size_t rounds)
{
    bool *members = calloc(mixture->panel->size + 1, sizeof *members);
    double *elsewhere = calloc(mixture->panel->size + 1, sizeof *elsewhere);
    enum bo_status status = members && elsewhere ? BO_OK : BO_ENOMEM;
    for (size_t round = 0; !status && round < rounds; round++) {
        double before = mixture->evidence;
        for (size_t k = 0; !status && k < mixture->count; k++)
            status = fit_taste(mixture, k, members, elsewhere);
        if (!status)
            appraise(mixture);
        if (mixture->evidence < before + SETTLED)
            break;
    }
    free(members);
    free(elsewhere);
    return status;
}
