/* A past model has a basis of its own, so its merit is restated in the heir's: by Bayesian regression on its
 * values at designs that it allowed, half of them drawn toward its best, where it knows most. */
#include "past.h"

#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_linalg.h>

#include "numeric.h"

static const size_t DESIGNS_PER_TERM = 3;
static const double MISFIT = 0.25; /* the standard deviation of what the heir's basis need not follow */

static const double EXPECTED_AGREEMENT = 0.75; /* counts as much as half a pair of past studies */
static const double MOST_AGREEMENT = 0.9;

struct bo_past *bo_past_alloc(size_t count, size_t terms)
{
    struct bo_past *past = calloc(1, sizeof *past + count * terms * sizeof(double));
    if (past) {
        past->count = count;
        past->terms = terms;
    }
    return past;
}

struct bo_past *bo_past_copy(const struct bo_past *past)
{
    struct bo_past *copy = bo_past_alloc(past->count, past->terms);
    if (copy)
        memcpy(copy, past, sizeof *past + past->count * past->terms * sizeof(double));
    return copy;
}

/* Merit to be restated, and an allowed design around which it matters most. */
struct source {
    const struct bo_basis *basis;
    const double *weights, *focus;
};

static void draw_design(const struct source *source, bool focused, gsl_rng *rng, double *design)
{
    const struct bo_space *space = &source->basis->shape.space;
    struct bo_box box;
    bo_box_init(&box, space, NULL, NULL);
    bo_random_design(space, &box, source->focus, rng, design);
    for (size_t i = 0; focused && i < space->parameters; i++)
        if (space->axes[i].kind != BO_CATEGORY)
            design[i] = bo_snapped(space->axes[i], (design[i] + source->focus[i]) / 2);
}

/* Each row holds the features in units of their prior and of the misfit, then what the prior's mean leaves
 * unexplained. The rows' mean is taken out, since the level of merit means nothing. */
static void tabulate(const struct source *source, const struct bo_basis *basis, const struct bo_prior *prior,
                     gsl_rng *rng, gsl_matrix *table)
{
    size_t terms = basis->link;
    double mean[BO_MAX_TERMS] = {0}, design[BO_MAX_PARAMETERS];
    float features[BO_MAX_TERMS];
    for (size_t d = 0; d < table->size1; d++) {
        double *row = gsl_matrix_ptr(table, d, 0);
        draw_design(source, d % 2, rng, design);
        bo_basis_features(basis, design, features);
        row[terms] = bo_basis_merit(source->basis, source->weights, design, NULL) / MISFIT;
        for (size_t k = 0; k < terms; k++) {
            row[k] = features[k] * prior->sd[k] / MISFIT;
            row[terms] -= features[k] * prior->mean[k] / MISFIT;
        }
        cblas_daxpy(terms + 1, 1.0 / table->size1, row, 1, mean, 1);
    }
    for (size_t d = 0; d < table->size1; d++)
        cblas_daxpy(terms + 1, -1, mean, 1, gsl_matrix_ptr(table, d, 0), 1);
}

static enum bo_status regress(const gsl_matrix *table, gsl_matrix *products, const struct bo_prior *prior,
                              double *weights)
{
    size_t terms = table->size2 - 1;
    cblas_dsyrk(CblasRowMajor, CblasLower, CblasTrans, terms + 1, table->size1, 1, table->data, table->tda, 0,
                products->data, products->tda);
    gsl_matrix_view precision = gsl_matrix_submatrix(products, 0, 0, terms, terms);
    gsl_vector_view solution = gsl_matrix_subrow(products, terms, 0, terms);
    gsl_matrix_add_diagonal(&precision.matrix, 1);
    if (gsl_linalg_cholesky_decomp1(&precision.matrix) ||
        gsl_linalg_cholesky_svx(&precision.matrix, &solution.vector))
        return BO_ENUMERIC;
    for (size_t k = 0; k < terms; k++)
        weights[k] = prior->mean[k] + prior->sd[k] * gsl_vector_get(&solution.vector, k);
    return BO_OK;
}

static enum bo_status restate(const struct source *sources, size_t count, const struct bo_basis *basis,
                              struct bo_past **restated)
{
    size_t terms = basis->link;
    struct bo_prior prior;
    bo_prior_init(&prior, basis, (const double[BO_MAX_SCALES]){0});
    struct bo_past *past = bo_past_alloc(count, terms);
    gsl_matrix *table = gsl_matrix_alloc(DESIGNS_PER_TERM * terms, terms + 1);
    gsl_matrix *products = gsl_matrix_calloc(terms + 1, terms + 1);
    gsl_rng *rng = bo_rng_alloc(basis->shape.seed, 3);
    enum bo_status status = past && table && products && rng ? BO_OK : BO_ENOMEM;
    for (size_t s = 0; !status && s < count; s++) {
        tabulate(&sources[s], basis, &prior, rng, table);
        status = regress(table, products, &prior, past->merits + s * terms);
    }
    gsl_rng_free(rng);
    gsl_matrix_free(products);
    gsl_matrix_free(table);
    if (status)
        free(past);
    else
        *restated = past;
    return status;
}

enum bo_status bo_past_carry(struct bo_past **past, const struct bo_basis *from, const struct bo_basis *to)
{
    struct bo_past *old = *past;
    if (!old)
        return BO_OK;
    struct source sources[BO_MAX_PAST];
    for (size_t s = 0; s < old->count; s++)
        sources[s] = (struct source){from, old->merits + s * old->terms, from->shape.start};
    enum bo_status status = restate(sources, old->count, to, past);
    if (status)
        return status;
    (*past)->agreement = old->agreement;
    free(old);
    return BO_OK;
}

/* The correlation between the ways from the start to two best designs. Weights would show less, since most of
 * them are barely known. */
static double agreement(const struct source *sources, size_t count, const struct bo_shape *shape)
{
    double from_start = 1e-9, apart = 0;
    for (size_t a = 0; a < count; a++) {
        from_start += bo_square(bo_separation(&shape->space, sources[a].focus, shape->start)) / count;
        for (size_t b = 0; b < a; b++)
            apart += bo_square(bo_separation(&shape->space, sources[a].focus, sources[b].focus));
    }
    double pairs = count * (count - 1) / 2.0, sum = pairs - apart / (2 * from_start);
    return bo_clamp((sum + EXPECTED_AGREEMENT / 2) / (pairs + 0.5), 0, MOST_AGREEMENT);
}

enum bo_status bo_model_inherit(struct bo_model *model, const struct bo_model *const *past, size_t count)
{
    if (count > BO_MAX_PAST || model->posterior->observed)
        return BO_EINVAL;
    struct source sources[BO_MAX_PAST];
    size_t kept = 0;
    for (size_t s = 0; s < count; s++) {
        const struct bo_posterior *posterior = past[s]->posterior;
        if (!bo_same_axes(bo_model_space(model), bo_model_space(past[s])))
            return BO_EINVAL;
        if (posterior->observed || past[s]->past)
            sources[kept++] = (struct source){&posterior->basis, posterior->weights, past[s]->best};
    }
    if (!kept)
        return BO_OK;
    struct bo_model *heir = NULL;
    struct bo_answers *none = bo_answers_alloc(bo_model_space(model)->parameters);
    enum bo_status status = none ? bo_model_copy(model, &heir) : BO_ENOMEM;
    if (!status) {
        bo_model_restart(heir, &model->posterior->prior);
        status = restate(sources, kept, &heir->posterior->basis, &heir->past);
    }
    if (!status) {
        heir->past->agreement = agreement(sources, kept, &heir->posterior->basis.shape);
        status = bo_model_fit(heir, none);
    }
    if (!status) {
        struct bo_model before = *model;
        *model = *heir;
        *heir = before;
    }
    bo_model_free(heir);
    bo_answers_free(none);
    return status;
}
