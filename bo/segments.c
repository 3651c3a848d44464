/* Tastes whose workers are known: the segments of an audience, and the owner. How far each departs from the
 * crowd is not known, so it is fitted at several spreads, which count by their evidence. */
#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_statistics_double.h>

#include "hierarchy.h"
#include "numeric.h"
#include "sample.h"
#include "solver.h"
#include "tastes.h"

enum {
    LEVELS = 3
};

/* Widest first: a narrow prior would make those who differ look careless. */
static const double SPREADS[LEVELS] = {1, 0.45, 0.15};

/* Once the log evidence falls by this much, narrower spreads are left out. */
static const double HOPELESS = 6;

static const size_t MOST_ROWS = 10000; /* of one segment */

static enum bo_status fit_known(const struct bo_departure *departures,
                                const struct bo_observations *observations, struct bo_posterior **taste)
{
    struct bo_posterior *fits[LEVELS] = {0};
    double evidence[LEVELS];
    size_t levels = 0;
    enum bo_status status = BO_OK;
    for (; !status && levels < LEVELS && (levels < 2 || evidence[levels - 1] > evidence[0] - HOPELESS);
         levels++) {
        status = bo_posterior_copy(levels ? fits[levels - 1] : departures->crowd, &fits[levels]);
        if (!status)
            status =
                bo_departure_fit(&departures[levels], observations, !levels, fits[levels], &evidence[levels]);
    }
    if (!status) {
        double weights[BO_MAX_TERMS] = {0};
        size_t likeliest = observations->count ? gsl_stats_max_index(evidence, 1, levels) : LEVELS / 2;
        bo_normalize(evidence, levels);
        for (size_t l = 0; l < levels; l++)
            cblas_daxpy(departures->crowd->basis.terms, evidence[l], fits[l]->weights, 1, weights, 1);
        *taste = fits[likeliest];
        fits[likeliest] = NULL;
        memcpy((*taste)->weights, observations->count ? weights : departures->crowd->weights, sizeof weights);
        (*taste)->observed = departures->crowd->observed;
    }
    for (size_t l = 0; l < LEVELS; l++)
        bo_posterior_free(fits[l]);
    return status;
}

static enum bo_status fit_segment(const struct bo_model *crowd, const struct bo_departure *departures,
                                  const struct bo_answers *answers, const bool *members,
                                  struct bo_model **model)
{
    struct bo_answers sample;
    struct bo_observations observations = {0};
    struct bo_posterior *taste;
    enum bo_status status = bo_answers_sample(answers, members, MOST_ROWS, &sample);
    if (!status) /* a classic round's median belongs to no one, so each answer speaks for itself */
        status = bo_observe(&sample, BO_ADAPTIVE, &observations);
    if (!status)
        status = fit_known(departures, &observations, &taste);
    if (!status)
        status = bo_taste_model(crowd, taste, model);
    free(observations.items);
    free(sample.items);
    return status;
}

/* Leave out what came after the crowd's last observation, so that a classic round's slider holds still. */
static enum bo_status drop_open_round(struct bo_answers *view, enum bo_method method)
{
    if (method != BO_CLASSIC)
        return BO_OK;
    struct bo_observations all;
    enum bo_status status = bo_observe(view, method, &all);
    view->count = all.count ? all.items[all.count - 1].answer - view->items + 1 : 0;
    free(all.items);
    return status;
}

enum bo_status bo_fit_segments(const struct bo_model *crowd, const struct bo_answers *answers,
                               const int *segment_of, size_t segments, struct bo_model **models)
{
    if (answers->parameters != crowd->posterior->basis.shape.parameters || segments < 1 ||
        segments > BO_MAX_SEGMENTS)
        return BO_EINVAL;
    for (size_t w = 0; w < answers->workers; w++)
        if (segment_of[w] < -1 || segment_of[w] >= (int)segments)
            return BO_EINVAL;
    struct bo_answers settled = *answers;
    struct bo_departure departures[LEVELS];
    struct bo_model *made[BO_MAX_SEGMENTS] = {0};
    bool *members = calloc(answers->workers + 1, sizeof *members);
    enum bo_status status = bo_departures_init(departures, crowd->posterior, SPREADS, LEVELS);
    if (!status)
        status = members ? drop_open_round(&settled, crowd->method) : BO_ENOMEM;
    for (size_t s = 0; !status && s < segments; s++) {
        for (size_t w = 0; w < answers->workers; w++)
            members[w] = segment_of[w] == (int)s;
        status = fit_segment(crowd, departures, &settled, members, &made[s]);
    }
    for (size_t s = 0; s < segments; s++)
        if (status)
            bo_model_free(made[s]);
        else
            models[s] = made[s];
    bo_departures_clear(departures, LEVELS);
    free(members);
    return status;
}

static enum bo_status guess_own(const struct bo_posterior *crowd, const struct bo_observations *own,
                                struct bo_posterior **taste)
{
    struct bo_departure departures[LEVELS];
    enum bo_status status = bo_departures_init(departures, crowd, SPREADS, LEVELS);
    if (!status)
        status = fit_known(departures, own, taste);
    bo_departures_clear(departures, LEVELS);
    return status;
}

static enum bo_status fit_alone(const struct bo_posterior *crowd, const struct bo_observations *own,
                                struct bo_posterior **taste)
{
    enum bo_status status = bo_posterior_alloc(&crowd->basis.shape, NULL, taste);
    if (status)
        return status;
    (*taste)->basis = crowd->basis; /* with its waves as they have been turned */
    return bo_solve(*taste, own, NULL);
}

/* The guess, moved toward the crowd or toward the answers alone. */
static enum bo_status lean(const struct bo_posterior *crowd, const struct bo_observations *own, double blend,
                           struct bo_posterior **taste)
{
    struct bo_posterior *guess = NULL, *alone = NULL;
    double away = fabs(2 * blend - 1);
    enum bo_status status = guess_own(crowd, own, &guess);
    if (!status && blend > 0.5)
        status = fit_alone(crowd, own, &alone);
    if (!status)
        status = bo_posterior_copy(guess, taste);
    if (!status && away > 0)
        status = bo_tastes_mix((const struct bo_posterior *[]){guess, alone ? alone : crowd},
                               (double[]){1 - away, away}, 2, *taste);
    if (!status)
        (*taste)->observed += own->count;
    bo_posterior_free(guess);
    bo_posterior_free(alone);
    return status;
}

enum bo_status bo_own_taste(const struct bo_model *crowd, const struct bo_answers *own, double blend,
                            struct bo_model **model)
{
    if (own->parameters != crowd->posterior->basis.shape.parameters || !bo_in_cube(&blend, 1))
        return BO_EINVAL;
    struct bo_observations observations;
    struct bo_posterior *taste = NULL;
    double *never = malloc((own->workers + 1) * sizeof *never);
    enum bo_status status = bo_observe(own, BO_ADAPTIVE, &observations);
    for (size_t w = 0; never && w < own->workers; w++)
        never[w] = -INFINITY;
    observations.elsewhere = never;
    if (!status)
        status = never ? lean(crowd->posterior, &observations, blend, &taste) : BO_ENOMEM;
    if (status)
        bo_posterior_free(taste);
    else
        status = bo_taste_model(crowd, taste, model);
    if (!status) {
        (*model)->method = BO_ADAPTIVE;
        if (blend == 0) /* a classic study's best is not the peak of its goodness */
            memcpy((*model)->best, crowd->best, sizeof crowd->best);
    }
    free(observations.items);
    free(never);
    return status;
}
