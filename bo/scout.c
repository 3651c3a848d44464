#include "scout.h"

#include <string.h>

#include "advice.h"
#include "confine.h"
#include "evidence.h"
#include "foresight.h"
#include "numeric.h"
#include "solver.h"

struct plan {
    size_t patience; /* the answers for each parameter that scouting waits for */
    double share;    /* of the sliders, from then on */
    double leaning;  /* the log odds given to each further step in the waves' amplitude */
};

static const struct plan UNASKED = {40, 1.0 / 2, 0}, SEEKING = {6, 2.0 / 3, 0.5};

/* The amplitudes tried: the default, and steps of this size above it in its logarithm. */
static const size_t AMPLITUDES = 4;
static const double AMPLITUDE_STEP = 0.55;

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

/* NULL while there is no scouting. A model without workers is one taste's, and counts answers that were not
 * its own. */
static const struct plan *plan_of(const struct bo_model *model)
{
    const struct plan *plan = model->seeking ? &SEEKING : model->workers ? &UNASKED : NULL;
    return plan && model->posterior->observed >= plan->patience * bo_model_space(model)->parameters ? plan
                                                                                                    : NULL;
}

static bool due(const struct bo_model *model, gsl_rng *rng)
{
    const struct plan *plan = plan_of(model);
    return plan && (model->seeking || bo_crowd_proven(model)) && gsl_rng_uniform(rng) < plan->share;
}

bool bo_still_seeking(const struct bo_model *model)
{
    return model->seeking &&
           model->posterior->observed < UNASKED.patience * bo_model_space(model)->parameters;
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

/* The waves' scale of highest evidence. */
static double likeliest_amplitude(const struct bo_posterior *posterior, struct bo_evidence *evidence,
                                  double leaning)
{
    double scales[BO_MAX_SCALES], unused[BO_MAX_TERMS], highest = -INFINITY,
                                                        chosen = posterior->scales[BO_SCALE_WAVES];
    memcpy(scales, posterior->scales, sizeof scales);
    for (size_t step = 0; step < AMPLITUDES; step++) {
        struct bo_prior prior;
        scales[BO_SCALE_WAVES] = bo_prior_scales(BO_ADAPTIVE)[BO_SCALE_WAVES] + AMPLITUDE_STEP * step;
        bo_prior_init(&prior, &posterior->basis, scales);
        double value = bo_evidence_mode(evidence, &prior, unused) + leaning * step;
        if (value > highest) {
            highest = value;
            chosen = scales[BO_SCALE_WAVES];
        }
    }
    return chosen;
}

/* Learned scales and past studies set the prior in their own ways. */
enum bo_status bo_heed_scouts(struct bo_model *model, const struct bo_observations *observations)
{
    const struct plan *plan = plan_of(model);
    if (!plan || model->method != BO_ADAPTIVE || model->adopted || model->past || !observations->count ||
        observations->items[observations->count - 1].type == BO_RATING)
        return BO_OK;
    struct bo_posterior *posterior = model->posterior;
    struct bo_evidence *evidence = bo_evidence_alloc(posterior);
    if (!evidence)
        return BO_ENOMEM;
    double scale = likeliest_amplitude(posterior, evidence, plan->leaning);
    bo_evidence_free(evidence);
    if (scale == posterior->scales[BO_SCALE_WAVES])
        return BO_OK;
    posterior->scales[BO_SCALE_WAVES] = scale;
    bo_prior_init(&posterior->prior, &posterior->basis, posterior->scales);
    posterior->factored = 0;
    return bo_solve(posterior, observations, model->verdicts);
}

void bo_model_seek_alternatives(struct bo_model *model, bool seeking)
{
    model->seeking = seeking;
}
