/* How far past studies apply. Let m be the default prior's mean and d_j what past study j adds to it. If the
 * new study's own d is correlated with each of them as they are with each other, its weights are normal
 * around m + sum a_j d_j, with less than the default spread. Each kinship supposes one such correlation, and
 * lets the shares a_j vary. With the likelihood held at its normal approximation, as in evidence.c, a
 * kinship's evidence and likeliest shares have closed forms. The prior that is then used has the mean and the
 * variances of the kinships, weighed by their evidence. */
#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_linalg.h>

#include "evidence.h"
#include "numeric.h"
#include "past.h"
#include "solver.h"

/* The new study may be more or less like the past ones than they are like each other. */
static const struct kinship {
    double chance;     /* a priori */
    double closeness;  /* multiplies the odds of the past studies' agreement */
    double unevenness; /* the standard deviation of the shares' sum */
} KINSHIPS[] = {{0.4, 1.5, 0.12}, {0.2, 0.3, 0.15}, {0.4, 0, 0.03}};

/* Fit again if the prior moves by this much, in squared standard deviations. */
static const double NEWS = 0.01;

struct weighing {
    const struct bo_past *past;
    struct bo_evidence *evidence;
    struct bo_prior own;

    double *leads;  /* count x terms: the d_j */
    double *pulled; /* the same size, for bo_evidence_shift */
};

/* Write the kinship's prior with its likeliest shares, and return its log evidence. */
static double judge(const struct weighing *weighing, const struct kinship *kinship, struct bo_prior *prior)
{
    size_t count = weighing->past->count, terms = weighing->past->terms;
    double odds = kinship->closeness * weighing->past->agreement / (1 - weighing->past->agreement);
    double share = count * odds / (1 + count * odds), spread = sqrt(1 - share * odds / (1 + odds));
    *prior = weighing->own;
    cblas_dscal(terms, spread, prior->sd, 1);
    for (size_t j = 0; j < count; j++)
        cblas_daxpy(terms, share / count, weighing->leads + j * terms, 1, prior->mean, 1);
    double slope[BO_MAX_PAST], curvature[BO_MAX_PAST * BO_MAX_PAST];
    double value = bo_evidence_shift(weighing->evidence, prior, count, weighing->leads, weighing->pulled,
                                     slope, curvature);
    double precision = count / bo_square(kinship->unevenness);
    gsl_matrix_view matrix = gsl_matrix_view_array(curvature, count, count);
    gsl_matrix_add_diagonal(&matrix.matrix, precision);
    if (!isfinite(value) || gsl_linalg_cholesky_decomp1(&matrix.matrix))
        return -INFINITY;
    cblas_dtrsv(CblasRowMajor, CblasLower, CblasNoTrans, CblasNonUnit, count, curvature, count, slope, 1);
    for (size_t j = 0; j < count; j++)
        value += (bo_square(slope[j]) + log(precision)) / 2 - log(curvature[j * count + j]);
    cblas_dtrsv(CblasRowMajor, CblasLower, CblasTrans, CblasNonUnit, count, curvature, count, slope, 1);
    for (size_t j = 0; j < count; j++)
        cblas_daxpy(terms, slope[j], weighing->leads + j * terms, 1, prior->mean, 1);
    return value + log(kinship->chance);
}

static enum bo_status blend(const struct weighing *weighing, struct bo_prior *blended)
{
    struct bo_prior priors[BO_COUNT(KINSHIPS)];
    double chances[BO_COUNT(KINSHIPS)], top = -INFINITY, sum = 0;
    for (size_t h = 0; h < BO_COUNT(KINSHIPS); h++)
        top = fmax(top, chances[h] = judge(weighing, &KINSHIPS[h], &priors[h]));
    if (!isfinite(top))
        return BO_ENUMERIC;
    for (size_t h = 0; h < BO_COUNT(KINSHIPS); h++)
        sum += chances[h] = exp(chances[h] - top);
    *blended = weighing->own;
    for (size_t k = 0; k < weighing->past->terms; k++) {
        double mean = 0, variance = 0;
        for (size_t h = 0; h < BO_COUNT(KINSHIPS); h++)
            mean += chances[h] / sum * priors[h].mean[k];
        for (size_t h = 0; h < BO_COUNT(KINSHIPS); h++)
            variance += chances[h] / sum * (bo_square(priors[h].sd[k]) + bo_square(priors[h].mean[k] - mean));
        blended->mean[k] = mean;
        blended->sd[k] = sqrt(variance);
    }
    return BO_OK;
}

static enum bo_status favoured_prior(const struct bo_past *past, const struct bo_posterior *posterior,
                                     struct bo_prior *prior)
{
    size_t size = past->count * past->terms;
    struct weighing weighing = {past, bo_evidence_alloc(posterior),
                                .leads = malloc(2 * size * sizeof(double))};
    enum bo_status status = BO_ENOMEM;
    if (weighing.evidence && weighing.leads) {
        weighing.pulled = weighing.leads + size;
        bo_prior_init(&weighing.own, &posterior->basis, posterior->scales);
        for (size_t k = 0; k < size; k++)
            weighing.leads[k] = past->merits[k] - weighing.own.mean[k % past->terms];

        status = blend(&weighing, prior);
    }
    free(weighing.leads);
    bo_evidence_free(weighing.evidence);
    return status;
}

enum bo_status bo_past_weigh(const struct bo_past *past, struct bo_posterior *posterior,
                             const struct bo_observations *observations, struct bo_verdict *verdicts)
{
    struct bo_prior prior;
    enum bo_status status = favoured_prior(past, posterior, &prior);
    if (status)
        return status;
    double moved = 0;
    for (size_t k = 0; k < past->terms; k++)
        moved += bo_square((prior.mean[k] - posterior->prior.mean[k]) / prior.sd[k]) +
                 bo_square(log(prior.sd[k] / posterior->prior.sd[k])) / past->terms;
    if (moved < NEWS)
        return BO_OK;
    posterior->prior = prior;
    posterior->factored = 0;
    if (!observations->count)
        bo_posterior_forget(posterior);
    return bo_solve(posterior, observations, verdicts);
}
