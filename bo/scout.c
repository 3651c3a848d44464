#include "scout.h"

#include <string.h>

#include "confine.h"
#include "foresight.h"
#include "numeric.h"

/* Scouting waits for this many answers for each parameter, and then takes every second slider. */
static const size_t PATIENCE = 40;

/* A slider's far end is the one of PROBES random designs with the highest mean + OPTIMISM sd, among those
 * that lie FAR from the best design and from its other end. The prior's hill all but denies a second peak, so
 * it takes much optimism. */
static const size_t PROBES = 48;
static const double OPTIMISM = 5;
static const double FAR = 0.45;
static const double NEARNESS_COST = 200;

static enum bo_status far_design(const struct bo_model *model, const double *other, gsl_rng *rng,
                                 double *chosen)
{
    const struct bo_space *space = bo_model_space(model);
    size_t n = space->parameters;
    struct bo_box box;
    bo_box_init(&box, space, NULL, NULL);
    bo_box_hold(&box, space, BO_CATEGORY, model->best);
    double highest = -INFINITY;
    for (size_t p = 0; p < PROBES; p++) {
        double design[BO_MAX_PARAMETERS], mean, sd;
        bo_random_design(space, &box, model->best, rng, design);
        enum bo_status status = bo_model_predict(model, design, 1, model->best, &mean, &sd);
        if (status)
            return status;
        double nearness =
            fmax(FAR - fmin(bo_distance(design, model->best, n), bo_distance(design, other, n)), 0);
        double promise = mean + OPTIMISM * sd - NEARNESS_COST * nearness;
        if (promise > highest) {
            highest = promise;
            memcpy(chosen, design, n * sizeof *design);
        }
    }
    return isfinite(highest) ? BO_OK : BO_ENUMERIC;
}

/* A model without workers is one taste's, and counts answers that were not its own. */
static bool due(const struct bo_model *model, gsl_rng *rng)
{
    return model->workers && model->posterior->observed >= PATIENCE * bo_model_space(model)->parameters &&
           bo_crowd_proven(model) && gsl_rng_uniform_int(rng, 2);
}

/* Half of the scouts end at the best design, to tell how high a far peak is. The rest join two far designs,
 * since the best one would win too often to show where that peak lies. */
bool bo_scout(const struct bo_model *model, gsl_rng *rng, struct bo_task *slider)
{
    const struct bo_space *space = bo_model_space(model);
    size_t n = space->parameters;
    if (!due(model, rng))
        return false;
    double ends[2 * BO_MAX_PARAMETERS];
    size_t side = gsl_rng_uniform_int(rng, 2);
    double *far = ends + side * n, *other = ends + (1 - side) * n;
    memcpy(other, model->best, n * sizeof *other);
    if (far_design(model, model->best, rng, far) ||
        (gsl_rng_uniform_int(rng, 2) && far_design(model, far, rng, other)))
        return false;
    bo_confine(space, model->best, rng, 2, ends);
    if (!bo_slider_moves(space, 2, ends))
        return false;
    memcpy(slider->points, ends, 2 * n * sizeof *ends);
    *slider = (struct bo_task){.type = BO_SLIDER, .count = 2, .points = slider->points};
    return true;
}
