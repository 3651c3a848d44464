/* Sequential line search: each round's slider runs from the best observed design to the one with the highest
 * expected improvement. */
#include <string.h>

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>

#include "acquisition.h"
#include "confine.h"
#include "numeric.h"
#include "polytope.h"
#include "search.h"

static const size_t PROBES = 8;
static const size_t RESTARTS = 1;
static const double NUDGE = 0.1;
static const size_t TRIES = 20;

/* Rounds open in turn, so only the latest may still be open. */
static unsigned closed_rounds(const struct bo_answers *answers)
{
    unsigned latest = 0, answered = 0;
    for (size_t i = 0; i < answers->count; i++) {
        unsigned round = answers->items[i].task.round;
        answered = round > latest ? 1 : answered + (round == latest);
        latest = round > latest ? round : latest;
    }
    return latest - (latest && answered < BO_ROUND_ANSWERS);
}

bool bo_classic_review(struct bo_model *model, const struct bo_observations *observations)
{
    model->rounds = model->method == BO_CLASSIC ? closed_rounds(observations->answers) : 0;
    for (size_t i = 0; i < observations->count; i++)
        if (observations->items[i].type != BO_MEDIAN)
            return false;
    const struct bo_space *space = bo_model_space(model);
    double highest = -INFINITY, design[BO_MAX_PARAMETERS];
    for (size_t i = 0; i < observations->count; i++)
        for (size_t r = 0; !observations->items[i].excluded && r < observations->items[i].rows; r++) {
            bo_observation_design(&observations->items[i], observations->answers->parameters, r, design);
            bo_snap(space, design);
            double goodness = bo_posterior_goodness(model->posterior, design);
            if (goodness > highest && bo_within_limits(space, design)) { /* an imported slider may not be */
                highest = goodness;
                memcpy(model->best, design, observations->answers->parameters * sizeof *design);
            }
        }
    return true;
}

/* Only differences in goodness are known, so the improvement is the lead over the best design, with that
 * design's own uncertainty in it. */
double bo_expected_improvement(unsigned size, const double *design, double *gradient, void *context)
{
    const struct bo_model *model = context;
    const struct bo_posterior *posterior = model->posterior;
    const struct bo_basis *basis = &posterior->basis;
    float row[BO_MAX_TERMS], base[BO_MAX_TERMS];
    bo_basis_smooth_features(basis, design, row);
    bo_basis_features(basis, model->best, base);
    double lead = 0;
    for (size_t k = 0; k < basis->terms; k++) {
        row[k] -= base[k];
        lead += row[k] * posterior->weights[k];
    }
    bo_posterior_whiten(posterior, 1, row);
    double sd = sqrt(cblas_dsdot(basis->terms, row, 1, row, 1) + 1e-12); /* it is 0 at the best design */
    double chance = gsl_cdf_ugaussian_P(lead / sd), density = gsl_ran_ugaussian_pdf(lead / sd);
    if (gradient) {
        /* chance d(lead) + density d(sd) is the gradient of merit under these weights. */
        double weights[BO_MAX_TERMS];
        bo_posterior_colour(posterior, row);
        for (size_t k = 0; k < basis->terms; k++)
            weights[k] = chance * posterior->weights[k] + density / sd * row[k];
        bo_basis_merit(basis, weights, design, gradient);
    }
    (void)size;
    return lead * chance + sd * density;
}

static enum bo_status most_promising(const struct bo_model *model, gsl_rng *rng, double *design)
{
    struct bo_search search = {.function = bo_expected_improvement,
                               .context = (void *)model,
                               .size = model->posterior->basis.shape.parameters,
                               .tolerance = 1e-4,
                               .evaluations = 40,
                               .space = bo_model_space(model)};
    for (size_t i = 0; i < search.size; i++) /* off the best design, where the function has a crease */
        design[i] = fabs(1 - fabs(1 - model->best[i] - gsl_ran_flat(rng, -NUDGE, NUDGE)));
    struct bo_box box;
    bo_box_init(&box, search.space, NULL, NULL);
    bo_box_hold(&box, search.space, BO_CATEGORY, model->best);
    search.lower = box.lower;
    search.upper = box.upper;
    if (!bo_allow(search.space, &box, design))
        memcpy(design, model->best, search.size * sizeof *design);
    return bo_maximize(&search, rng, PROBES, RESTARTS, design);
}

/* Where the slider wanted has no length within the limits, it joins two random designs as the first does. Its
 * categories are those of its first end. */
static enum bo_status place(const struct bo_model *model, gsl_rng *rng, double *ends)
{
    const struct bo_space *space = bo_model_space(model);
    size_t n = space->parameters;
    double first[BO_MAX_PARAMETERS];
    for (size_t tried = 0; tried < TRIES; tried++) {
        if (!tried && (model->posterior->observed || model->past)) {
            memcpy(ends, model->best, n * sizeof *ends);
            enum bo_status status = most_promising(model, rng, ends + n);
            if (status)
                return status;
        } else {
            bo_model_random_design(model, rng, ends);
            bo_model_random_design(model, rng, ends + n);
        }
        memcpy(first, ends, n * sizeof *ends);
        bo_confine(space, first, rng, 2, ends);
        bo_snap(space, ends);
        bo_snap(space, ends + n);
        if (bo_slider_moves(space, 2, ends))
            break;
    }
    return BO_OK;
}

/* A slider's generator depends on the round alone, so that all of a round's tasks get the same one. Where
 * sliders can't compare all designs, every other round is of pairs, which need not be the same. */
enum bo_status bo_classic_task(const struct bo_model *model, gsl_rng *rng, struct bo_task *task)
{
    const struct bo_space *space = bo_model_space(model);
    unsigned round = model->rounds + 1;
    gsl_rng *own = bo_rng_alloc(model->posterior->basis.shape.seed, round);
    if (!own)
        return BO_ENOMEM;
    double ends[2 * BO_MAX_PARAMETERS];
    bool slides = round % 2 || !bo_needs_pairs(space);
    enum bo_status status = slides ? place(model, own, ends) : BO_OK;
    gsl_rng_free(own);
    if (!status && slides && bo_slider_moves(space, 2, ends)) {
        *task = (struct bo_task){BO_SLIDER, 2, .points = task->points};
        memcpy(task->points, ends, 2 * space->parameters * sizeof *ends);
    } else if (!status) {
        status = bo_adaptive_task(model, false, rng, task);
    }
    if (!status)
        task->round = round;
    return status;
}
