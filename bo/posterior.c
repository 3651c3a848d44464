#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_randist.h>

#include "link.h"
#include "model.h"
#include "numeric.h"

enum bo_status bo_posterior_alloc(const struct bo_shape *shape, const double *scales,
                                  struct bo_posterior **posterior)
{
    struct bo_posterior *made = calloc(1, sizeof *made);
    enum bo_status status = made ? bo_basis_init(&made->basis, shape) : BO_ENOMEM;
    if (!status && !(made->factor = calloc(made->basis.terms * made->basis.terms, sizeof(float))))
        status = BO_ENOMEM;
    if (status) {
        bo_posterior_free(made);
        return status;
    }
    if (scales)
        memcpy(made->scales, scales, bo_scale_count(&made->basis) * sizeof *scales);
    bo_prior_init(&made->prior, &made->basis, made->scales);
    bo_posterior_forget(made);
    *posterior = made;
    return BO_OK;
}

void bo_posterior_forget(struct bo_posterior *posterior)
{
    size_t terms = posterior->basis.terms;
    posterior->observed = posterior->factored = 0;
    for (size_t k = 0; k < terms; k++) {
        posterior->weights[k] = posterior->prior.mean[k];
        memset(posterior->factor + k * terms, 0, k * sizeof(float));
        posterior->factor[k * terms + k] = 1 / posterior->prior.sd[k];
    }
}

enum bo_status bo_posterior_copy(const struct bo_posterior *posterior, struct bo_posterior **copy)
{
    size_t size = posterior->basis.terms * posterior->basis.terms * sizeof(float);
    struct bo_posterior *made = malloc(sizeof *made);
    float *factor = malloc(size);
    if (!made || !factor) {
        free(made);
        free(factor);
        return BO_ENOMEM;
    }
    *made = *posterior;
    made->factor = memcpy(factor, posterior->factor, size);
    *copy = made;
    return BO_OK;
}

void bo_posterior_free(struct bo_posterior *posterior)
{
    if (posterior)
        free(posterior->factor);
    free(posterior);
}

void bo_posterior_linearize(const struct bo_posterior *posterior, const double *designs, size_t count,
                            double *goodness, float *rows)
{
    const struct bo_basis *basis = &posterior->basis;
    float weights[BO_MAX_TERMS];
    for (size_t k = 0; k < basis->terms; k++)
        weights[k] = posterior->weights[k];
    for (size_t d = 0; d < count; d++) {
        float *row = rows + d * basis->terms;
        bo_basis_features(basis, designs + d * basis->shape.parameters, row);
        struct bo_link link =
            bo_link(posterior->weights + basis->link, cblas_dsdot(basis->link, row, 1, weights, 1));
        cblas_sscal(basis->link, link.by_merit, row, 1);
        row[basis->link + BO_BEND] = link.by_bend;
        row[basis->link + BO_KNEE] = link.by_knee;
        goodness[d] = link.goodness;
    }
}

void bo_posterior_whiten(const struct bo_posterior *posterior, size_t count, float *rows)
{
    size_t terms = posterior->basis.terms;
    cblas_strsm(CblasRowMajor, CblasRight, CblasLower, CblasTrans, CblasNonUnit, count, terms, 1,
                posterior->factor, terms, rows, terms);
}

void bo_posterior_colour(const struct bo_posterior *posterior, float *row)
{
    size_t terms = posterior->basis.terms;
    cblas_strsv(CblasRowMajor, CblasLower, CblasTrans, CblasNonUnit, terms, posterior->factor, terms, row, 1);
}

void bo_posterior_draw(const struct bo_posterior *posterior, gsl_rng *rng, double spread, double *weights)
{
    float noise[BO_MAX_TERMS];
    size_t terms = posterior->basis.terms;
    for (size_t k = 0; k < terms; k++)
        noise[k] = gsl_ran_gaussian_ziggurat(rng, spread);
    bo_posterior_colour(posterior, noise);
    for (size_t k = 0; k < terms; k++)
        weights[k] = posterior->weights[k] + noise[k];
}

double bo_posterior_goodness(const struct bo_posterior *posterior, const double *design)
{
    double snapped[BO_MAX_PARAMETERS];
    design = bo_shown(&posterior->basis.shape.space, design, snapped);
    return bo_basis_goodness(&posterior->basis, posterior->weights, design);
}

enum bo_status bo_model_predict(const struct bo_model *model, const double *designs, size_t count,
                                const double *against, double *mean, double *sd)
{
    enum {
        BATCH = 128
    };
    const struct bo_posterior *posterior = model->posterior;
    size_t n = posterior->basis.shape.parameters, terms = posterior->basis.terms;
    if (!bo_in_cube(designs, count * n) || (against && !bo_in_cube(against, n)))
        return BO_EINVAL;
    float base_row[BO_MAX_TERMS] = {0}, *rows = malloc(BATCH * terms * sizeof *rows);
    if (!rows)
        return BO_ENOMEM;
    double base = 0;
    if (against)
        bo_posterior_linearize(posterior, against, 1, &base, base_row);
    for (size_t first = 0; first < count; first += BATCH) {
        size_t batch = count - first < BATCH ? count - first : BATCH;
        bo_posterior_linearize(posterior, designs + first * n, batch, mean + first, rows);
        for (size_t d = 0; d < batch; d++)
            cblas_saxpy(terms, -1, base_row, 1, rows + d * terms, 1);
        bo_posterior_whiten(posterior, batch, rows);
        for (size_t d = 0; d < batch; d++) {
            mean[first + d] -= base;
            sd[first + d] = sqrt(cblas_dsdot(terms, rows + d * terms, 1, rows + d * terms, 1));
        }
    }
    free(rows);
    return BO_OK;
}
