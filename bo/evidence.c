/* Around the fitted weights w, the log likelihood of w + d is about g'd - d'Hd / 2. Under a prior with mean m
 * and diagonal precision D, let P = H + D and r = g - D (w - m). The log evidence is then
 *
 *   (r' P^-1 r - (w - m)' D (w - m) + log det D - log det P) / 2,
 *
 * and the weights' mode moves by P^-1 r. The link's weights are held where they are: goodness is far from
 * linear in them, and to that approximation they could stand in for any scale. */
#include "evidence.h"

#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_linalg.h>

#include "numeric.h"
#include "objective.h"

enum bo_status bo_evidence_of_fit(const struct bo_posterior *fit, const struct bo_observations *observations,
                                  double *value)
{
    struct bo_workers *workers = bo_workers_alloc(observations);
    struct bo_objective *objective = bo_objective_alloc(&fit->basis, &fit->prior, observations, workers);
    enum bo_status status = workers && objective ? BO_OK : BO_ENOMEM;
    if (!status) {
        double unused[BO_MAX_SCALES];
        *value = bo_objective_value(objective, fit->weights) +
                 bo_scales_log_prior(&fit->basis, fit->scales, unused);
        for (size_t k = 0; k < fit->basis.terms; k++)
            *value -= log(fit->prior.sd[k] * fit->factor[k * fit->basis.terms + k]);
    }
    bo_objective_free(objective);
    bo_workers_free(workers);
    return status;
}

struct bo_evidence {
    const struct bo_posterior *posterior;
    double slope[BO_MAX_TERMS]; /* g */
    double *curvature;          /* H, its lower triangle */
    double *factor;
};

struct bo_evidence *bo_evidence_alloc(const struct bo_posterior *posterior)
{
    size_t terms = posterior->basis.link;
    struct bo_evidence *evidence = calloc(1, sizeof *evidence);
    if (!evidence)
        return NULL;
    evidence->posterior = posterior;
    evidence->curvature = calloc(terms * terms, sizeof(double));
    evidence->factor = calloc(terms * terms, sizeof(double));
    if (!evidence->curvature || !evidence->factor) {
        bo_evidence_free(evidence);
        return NULL;
    }
    for (size_t i = 0; i < terms; i++)
        for (size_t j = 0; j <= i; j++)
            evidence->factor[i * terms + j] = posterior->factor[i * posterior->basis.terms + j];
    cblas_dsyrk(CblasRowMajor, CblasLower, CblasNoTrans, terms, terms, 1, evidence->factor, terms, 0,
                evidence->curvature, terms);
    const struct bo_prior *prior = &posterior->prior;
    for (size_t k = 0; k < terms; k++) {
        /* At the mode the likelihood's slope balances the prior's. */
        evidence->slope[k] = (posterior->weights[k] - prior->mean[k]) / bo_square(prior->sd[k]);
        evidence->curvature[k * terms + k] -= 1 / bo_square(prior->sd[k]);
    }
    return evidence;
}

void bo_evidence_free(struct bo_evidence *evidence)
{
    if (!evidence)
        return;
    free(evidence->curvature);
    free(evidence->factor);
    free(evidence);
}

/* Spends the factor of P. `offset` holds the moved mode less the prior mean. */
static void add_gradient(struct bo_evidence *evidence, const struct bo_prior *prior, const double *offset,
                         double *gradient)
{
    const struct bo_basis *basis = &evidence->posterior->basis;
    size_t terms = basis->link;
    gsl_matrix_view matrix = gsl_matrix_view_array(evidence->factor, terms, terms);
    gsl_linalg_tri_invert(CblasLower, CblasNonUnit, &matrix.matrix);
    double variance[BO_MAX_TERMS] = {0}, by_mean[BO_MAX_TERMS], by_log_sd[BO_MAX_TERMS];
    for (size_t i = 0; i < terms; i++)
        for (size_t k = 0; k <= i; k++)
            variance[k] += bo_square(evidence->factor[i * terms + k]);
    for (size_t k = 0; k < terms; k++) {
        by_mean[k] = offset[k] / bo_square(prior->sd[k]);
        by_log_sd[k] = (bo_square(offset[k]) + variance[k]) / bo_square(prior->sd[k]) - 1;
    }
    bo_prior_chain(prior, basis, by_mean, by_log_sd, gradient);
}

/* Return the log evidence, leaving the factor of P. Write the moved mode less the prior mean. */
static double evaluate(struct bo_evidence *evidence, const struct bo_prior *prior, double *offset)
{
    const struct bo_posterior *posterior = evidence->posterior;
    size_t terms = posterior->basis.link;
    double move[BO_MAX_TERMS], *factor = evidence->factor, value = 0;
    memcpy(factor, evidence->curvature, terms * terms * sizeof *factor);
    for (size_t k = 0; k < terms; k++) {
        double precision = 1 / bo_square(prior->sd[k]);
        offset[k] = posterior->weights[k] - prior->mean[k];
        move[k] = evidence->slope[k] - precision * offset[k];
        factor[k * terms + k] += precision;
        value -= precision * bo_square(offset[k]) / 2;
    }
    gsl_matrix_view matrix = gsl_matrix_view_array(factor, terms, terms);
    if (gsl_linalg_cholesky_decomp1(&matrix.matrix))
        return -INFINITY;
    cblas_dtrsv(CblasRowMajor, CblasLower, CblasNoTrans, CblasNonUnit, terms, factor, terms, move, 1);
    for (size_t k = 0; k < terms; k++)
        value += bo_square(move[k]) / 2 - log(prior->sd[k] * factor[k * terms + k]);
    cblas_dtrsv(CblasRowMajor, CblasLower, CblasTrans, CblasNonUnit, terms, factor, terms, move, 1);
    cblas_daxpy(terms, 1, move, 1, offset, 1);
    return value;
}

double bo_evidence_value(unsigned size, const double *scales, double *gradient, void *context)
{
    struct bo_evidence *evidence = context;
    const struct bo_basis *basis = &evidence->posterior->basis;
    double unused[BO_MAX_SCALES], offset[BO_MAX_TERMS];
    struct bo_prior prior;
    bo_prior_init(&prior, basis, scales);
    double value =
        bo_scales_log_prior(basis, scales, gradient ? gradient : unused) + evaluate(evidence, &prior, offset);
    if (gradient && isfinite(value))
        add_gradient(evidence, &prior, offset, gradient);
    (void)size;
    return value;
}

double bo_evidence_mode(struct bo_evidence *evidence, const struct bo_prior *prior, double *weights)
{
    double offset[BO_MAX_TERMS], value = evaluate(evidence, prior, offset);
    for (size_t k = 0; isfinite(value) && k < evidence->posterior->basis.link; k++)
        weights[k] = prior->mean[k] + offset[k];
    return value;
}

/* By the mean, the gradient is D times the offset, and minus the Hessian is D - D P^-1 D. */
double bo_evidence_shift(struct bo_evidence *evidence, const struct bo_prior *prior, size_t count,
                         const double *shifts, double *scratch, double *slope, double *curvature)
{
    size_t terms = evidence->posterior->basis.link;
    double offset[BO_MAX_TERMS], value = evaluate(evidence, prior, offset);
    for (size_t k = 0; k < count * terms; k++)
        scratch[k] = shifts[k] / bo_square(prior->sd[k % terms]);
    cblas_dgemv(CblasRowMajor, CblasNoTrans, count, terms, 1, scratch, terms, offset, 1, 0, slope, 1);
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, count, count, terms, 1, scratch, terms, shifts,
                terms, 0, curvature, count);
    cblas_dtrsm(CblasRowMajor, CblasRight, CblasLower, CblasTrans, CblasNonUnit, count, terms, 1,
                evidence->factor, terms, scratch, terms);
    cblas_dsyrk(CblasRowMajor, CblasLower, CblasNoTrans, count, terms, -1, scratch, terms, 1, curvature,
                count);
    return value;
}
