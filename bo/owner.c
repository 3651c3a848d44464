/* The owner's taste, and its blends with the crowd's. */
#include <stdlib.h>
#include <string.h>

#include "known.h"
#include "numeric.h"
#include "solver.h"
#include "tastes.h"

/* Wider than a segment's: one person may have next to nothing in common with the crowd. */
static const double SPREADS[BO_SPREADS] = {1.3, 0.65, 0.25};

struct sources {
    const struct bo_model *crowd;
    struct bo_posterior *guess, *alone;
    size_t answers;
};

static enum bo_status guess_own(const struct bo_posterior *crowd, const struct bo_observations *own,
                                struct bo_posterior **taste)
{
    struct bo_departure departures[BO_SPREADS];
    enum bo_status status = bo_departures_init(departures, crowd, SPREADS, BO_SPREADS);
    if (!status)
        status = bo_fit_known(departures, own, taste);
    bo_departures_clear(departures, BO_SPREADS);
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

static enum bo_status fit_sources(struct sources *sources, const struct bo_answers *own)
{
    struct bo_observations observations;
    double *never = malloc((own->workers + 1) * sizeof *never);
    enum bo_status status = bo_observe(own, BO_ADAPTIVE, &observations);
    for (size_t w = 0; never && w < own->workers; w++)
        never[w] = -INFINITY;
    observations.elsewhere = never;
    if (!status)
        status = never ? guess_own(sources->crowd->posterior, &observations, &sources->guess) : BO_ENOMEM;
    if (!status)
        status = fit_alone(sources->crowd->posterior, &observations, &sources->alone);
    sources->answers = observations.count;
    free(observations.items);
    free(never);
    return status;
}

/* The guess, moved toward the crowd or toward the answers alone. */
static enum bo_status lean(const struct sources *sources, double blend, struct bo_model **model)
{
    const struct bo_model *crowd = sources->crowd;
    const struct bo_posterior *ends[] = {sources->guess, blend > 0.5 ? sources->alone : crowd->posterior};
    double away = fabs(2 * blend - 1), shares[] = {1 - away, away};
    struct bo_posterior *taste = NULL;
    enum bo_status status = bo_posterior_copy(sources->guess, &taste);
    if (!status && away > 0)
        status = bo_tastes_mix(ends, shares, shares, 2, taste);
    if (status) {
        bo_posterior_free(taste);
        return status;
    }
    taste->observed += sources->answers;
    if ((status = bo_taste_model(crowd, taste, model)))
        return status;
    (*model)->method = BO_ADAPTIVE;
    (*model)->seeking = false;
    if (blend == 0) /* a classic study's best is not the peak of its goodness */
        memcpy((*model)->best, crowd->best, sizeof crowd->best);
    return BO_OK;
}

enum bo_status bo_own_taste(const struct bo_model *crowd, const struct bo_answers *own, const double *blends,
                            size_t count, struct bo_model **models)
{
    if (own->parameters != crowd->posterior->basis.shape.parameters || !bo_in_cube(blends, count))
        return BO_EINVAL;
    struct sources sources = {.crowd = crowd};
    size_t made = 0;
    enum bo_status status = fit_sources(&sources, own);
    while (!status && made < count && !(status = lean(&sources, blends[made], &models[made])))
        made++;
    while (status && made--) {
        bo_model_free(models[made]);
        models[made] = NULL;
    }
    bo_posterior_free(sources.guess);
    bo_posterior_free(sources.alone);
    return status;
}
