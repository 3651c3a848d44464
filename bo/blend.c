/* One goodness from several tastes: their weighted mean, or the lot of the worst off. Neither is a weighted
 * sum of features, as the tastes' links differ and a minimum has creases. So the best design is found from
 * the tastes themselves, and the mean of their weights is then corrected to follow the pooled goodness around
 * it. */
#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_cblas.h>

#include "hierarchy.h"
#include "link.h"
#include "numeric.h"
#include "search.h"
#include "tastes.h"

enum {
    PROBES = 96,
    RIVALS = 8
};

static const size_t SEARCH_PROBES = 16;

/* The minimum is rounded off over this much goodness, so that it can be climbed. */
static const double SOFTNESS = 0.1;

/* How closely the corrected goodness is to follow: within this much, and this share of the fall from the
 * best. */
static const double CLOSE = 0.03;
static const double CLOSE_SHARE = 0.15;

static const double SLIGHT_SHARE = 1e-9; /* counts only where all who have answered have none */

struct pool {
    const struct bo_basis *basis;
    size_t count;
    const struct bo_posterior *tastes[BO_MAX_SEGMENTS];
    bool worst_off;
    double tops[BO_MAX_SEGMENTS];   /* each taste's goodness at its own best */
    double shares[BO_MAX_SEGMENTS]; /* for the worst off: each taste's part in the goodness last asked for */
};

static double pooled_goodness(unsigned size, const double *design, double *gradient, void *context)
{
    (void)size;
    struct pool *pool = context;
    struct bo_link links[BO_MAX_SEGMENTS];
    double value = 0;
    for (size_t t = 0; t < pool->count; t++) {
        const double *weights = pool->tastes[t]->weights;
        links[t] = bo_link(weights + pool->basis->link, bo_basis_merit(pool->basis, weights, design, NULL));
        if (pool->worst_off)
            pool->shares[t] = (pool->tops[t] - links[t].goodness) / SOFTNESS;
        else
            value += pool->shares[t] * links[t].goodness;
    }
    if (pool->worst_off)
        value = -SOFTNESS * bo_normalize(pool->shares, pool->count);
    if (gradient) { /* it is that of merit under these weights */
        double weights[BO_MAX_TERMS] = {0};
        for (size_t t = 0; t < pool->count; t++)
            cblas_daxpy(pool->basis->link, pool->shares[t] * links[t].by_merit, pool->tastes[t]->weights, 1,
                        weights, 1);
        bo_basis_merit(pool->basis, weights, design, gradient);
    }
    return value;
}

/* Regression on one design at a time, in units of the weights' typical departures. */
struct correction {
    struct pool *pool;
    struct bo_model *model;
    double top; /* the pooled goodness of its best design */
    double sd[BO_MAX_TERMS];
    size_t taught;
    float settled[PROBES + RIVALS][BO_MAX_TERMS]; /* the weights' covariance is I less their outer products */
};

/* Move the weights, but for the link's, so that a design falls short of the best as it does in the pool. */
static void teach(struct correction *correction, const double *design, double share)
{
    struct bo_posterior *posterior = correction->model->posterior;
    size_t terms = posterior->basis.link;
    float row[BO_MAX_TERMS], base[BO_MAX_TERMS], *gain = correction->settled[correction->taught];
    double here, there, fall = correction->top - pooled_goodness(0, design, NULL, correction->pool);
    bo_posterior_linearize(posterior, design, 1, &here, row);
    bo_posterior_linearize(posterior, correction->model->best, 1, &there, base);
    for (size_t k = 0; k < terms; k++)
        gain[k] = row[k] = (row[k] - base[k]) * correction->sd[k];
    for (size_t t = 0; t < correction->taught; t++)
        cblas_saxpy(terms, -cblas_sdot(terms, correction->settled[t], 1, row, 1), correction->settled[t], 1,
                    gain, 1);
    double variance = fmax(cblas_dsdot(terms, row, 1, gain, 1), 0) + bo_square(CLOSE + share * fabs(fall));
    for (size_t k = 0; k < terms; k++)
        posterior->weights[k] += correction->sd[k] * gain[k] * (there - here - fall) / variance;
    cblas_sscal(terms, 1 / sqrt(variance), gain, 1);
    correction->taught++;
}

/* Teach designs at all distances from the best, and then any other peak that the weights still have. */
static enum bo_status correct(struct correction *correction, gsl_rng *rng)
{
    const struct bo_posterior *posterior = correction->model->posterior;
    size_t n = posterior->basis.shape.parameters;
    double design[BO_MAX_PARAMETERS];
    for (size_t p = 0; p < PROBES; p++) {
        bo_model_random_design(correction->model, rng, design);
        for (size_t i = 0; i < n; i++)
            design[i] += (correction->model->best[i] - design[i]) * p / PROBES;
        bo_snap(bo_model_space(correction->model), design);
        teach(correction, design, CLOSE_SHARE);
    }
    for (size_t r = 0; r < RIVALS; r++) {
        memcpy(design, correction->model->best, n * sizeof *design);
        enum bo_status status = bo_taste_best(posterior, design);
        if (status || pooled_goodness(0, design, NULL, correction->pool) > correction->top - SOFTNESS)
            return status;
        teach(correction, design, 0);
    }
    return BO_OK;
}

/* Climb from each taste's best design, since the pool may peak near any of them. */
static enum bo_status find_best(struct pool *pool, const struct bo_model *const *models, gsl_rng *rng,
                                double *best)
{
    struct bo_search search = bo_surface_search(&(struct bo_surface){pool->basis, NULL});
    search.function = pooled_goodness;
    search.context = pool;
    double highest = -INFINITY, design[BO_MAX_PARAMETERS];
    for (size_t t = 0; t < pool->count; t++) {
        memcpy(design, models[t]->best, sizeof design);
        enum bo_status status = bo_maximize(&search, rng, SEARCH_PROBES, 1, design);
        if (status)
            return status;
        double value = pooled_goodness(0, design, NULL, pool);
        if (value > highest + search.tolerance) {
            highest = value;
            memcpy(best, design, sizeof design);
        }
    }
    return BO_OK;
}

/* No task narrows the doubt about a segment that gives no answers, so tasks chosen for it would be wasted. It
 * is left out of the covariance. The pool is only as well proven as its least proven taste. */
static enum bo_status mix(const struct pool *pool, const struct bo_model *const *models,
                          struct bo_model *model)
{
    double doubts[BO_MAX_SEGMENTS], heard = 0, foresight = INFINITY;
    for (size_t t = 0; t < pool->count; t++) {
        heard += doubts[t] = models[t]->unheard ? 0 : pool->shares[t] + SLIGHT_SHARE;
        if (pool->worst_off || pool->shares[t] > 0)
            foresight = fmin(foresight, models[t]->foresight);
    }
    model->foresight = foresight;
    for (size_t t = 0; t < pool->count; t++)
        doubts[t] = heard > 0 ? doubts[t] / heard : pool->shares[t];
    return bo_tastes_mix(pool->tastes, pool->shares, doubts, pool->count, model->posterior);
}

static enum bo_status fill(struct pool *pool, const struct bo_model *const *models, struct bo_model *model)
{
    gsl_rng *rng = bo_rng_alloc(pool->basis->shape.seed, 0);
    struct correction *correction = calloc(1, sizeof *correction);
    enum bo_status status = rng && correction ? find_best(pool, models, rng, model->best) : BO_ENOMEM;
    if (!status) {
        correction->pool = pool;
        correction->model = model;
        correction->top = pooled_goodness(0, model->best, NULL, pool);
        bo_typical_departure(model->posterior, correction->sd);
        status = mix(pool, models, model);
    }
    if (!status)
        status = correct(correction, rng);
    free(correction);
    gsl_rng_free(rng);
    return status;
}

static bool same_features(const struct bo_basis *a, const struct bo_basis *b)
{
    size_t n = a->shape.parameters;
    return b->shape.parameters == n && a->terms == b->terms && a->shape.seed == b->shape.seed &&
           bo_distance(a->shape.start, b->shape.start, n) == 0 &&
           bo_hash(a->frequencies, n * a->shape.waves * sizeof(float)) ==
               bo_hash(b->frequencies, n * b->shape.waves * sizeof(float));
}

static enum bo_status make(struct pool *pool, const struct bo_model *const *models, struct bo_model **model)
{
    pool->basis = &models[0]->posterior->basis;
    for (size_t t = 0; t < pool->count; t++) {
        pool->tastes[t] = models[t]->posterior;
        if (!same_features(pool->basis, &pool->tastes[t]->basis))
            return BO_EINVAL;
        pool->tops[t] = bo_posterior_goodness(pool->tastes[t], models[t]->best);
    }
    struct bo_posterior *posterior;
    struct bo_model *made = NULL;
    enum bo_status status = bo_posterior_copy(pool->tastes[0], &posterior);
    if (!status)
        status = bo_taste_model(models[0], posterior, &made);
    if (!status)
        status = fill(pool, models, made);
    if (status)
        bo_model_free(made);
    else
        *model = made;
    return status;
}

enum bo_status bo_blend(const struct bo_model *const *models, const double *weights, size_t count,
                        struct bo_model **blend)
{
    double total = 0;
    for (size_t t = 0; t < count; t++)
        total += weights[t] >= 0 ? weights[t] : NAN;
    if (count > BO_MAX_SEGMENTS || !isfinite(total) || total == 0)
        return BO_EINVAL;
    struct pool pool = {.count = count};
    for (size_t t = 0; t < count; t++)
        pool.shares[t] = weights[t] / total;
    return make(&pool, models, blend);
}

enum bo_status bo_compromise(const struct bo_model *const *models, size_t count, struct bo_model **compromise)
{
    if (count < 1 || count > BO_MAX_SEGMENTS)
        return BO_EINVAL;
    return make(&(struct pool){.count = count, .worst_off = true}, models, compromise);
}
