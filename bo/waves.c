/* The frequencies are given a covariance that follows the mean outer product of merit's gradient. That is
 * one length scale for each direction, so the waves can follow a ridge that runs across the parameters. */
#include "waves.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_eigen.h>

#include "numeric.h"

static const size_t GRADIENTS = 500;
static const double EVEN =
    0.4; /* the share of the covariance kept in all directions, for what the fit missed */

/* Write the lower triangle. */
static void sum_outer_products(const struct bo_posterior *fit, gsl_rng *rng, gsl_matrix *outer)
{
    double design[BO_MAX_PARAMETERS], gradient[BO_MAX_PARAMETERS];
    gsl_vector_view view = gsl_vector_view_array(gradient, outer->size1);
    for (size_t g = 0; g < GRADIENTS; g++) {
        bo_uniform(rng, outer->size1, design);
        bo_basis_merit(&fit->basis, fit->weights, design, gradient);
        gsl_blas_dsyr(CblasLower, 1, &view.vector, outer);
    }
}

/* Stretch along the axes, keeping the frequencies' mean square. */
static void stretch(struct bo_basis *basis, const gsl_matrix *axes, const gsl_vector *variances)
{
    size_t n = basis->shape.parameters, waves = basis->shape.waves;
    double mean = gsl_blas_dasum(variances) / n + 1e-12, drawn[BO_MAX_PARAMETERS];
    for (size_t k = 0; k < waves; k++) {
        for (size_t i = 0; i < n; i++)
            drawn[i] = basis->frequencies[i * waves + k] *
                       sqrt(EVEN + (1 - EVEN) * fabs(gsl_vector_get(variances, i)) / mean);
        for (size_t i = 0; i < n; i++)
            basis->frequencies[i * waves + k] = cblas_ddot(n, gsl_matrix_const_ptr(axes, i, 0), 1, drawn, 1);
    }
}

enum bo_status bo_align_waves(const struct bo_posterior *fit, struct bo_basis *basis)
{
    size_t n = basis->shape.parameters;
    gsl_matrix *outer = gsl_matrix_calloc(n, n), *axes = gsl_matrix_alloc(n, n);
    gsl_vector *variances = gsl_vector_alloc(n);
    gsl_eigen_symmv_workspace *workspace = gsl_eigen_symmv_alloc(n);
    gsl_rng *rng = bo_rng_alloc(basis->shape.seed, 2);
    enum bo_status status = outer && axes && variances && workspace && rng ? BO_OK : BO_ENOMEM;
    if (!status) {
        sum_outer_products(fit, rng, outer);
        status = gsl_eigen_symmv(outer, variances, axes, workspace) ? BO_ENUMERIC : BO_OK;
    }
    if (!status)
        stretch(basis, axes, variances);
    gsl_rng_free(rng);
    gsl_eigen_symmv_free(workspace);
    gsl_vector_free(variances);
    gsl_matrix_free(axes);
    gsl_matrix_free(outer);
    return status;
}
