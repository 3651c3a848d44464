#include "hierarchy.h"

#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_linalg.h>

#include "numeric.h"
#include "solver.h"

static enum bo_status covariance_of(const struct bo_posterior *posterior, double *covariance)
{
    size_t terms = posterior->basis.terms;
    for (size_t k = 0; k < terms * terms; k++)
        covariance[k] = posterior->factor[k];
    gsl_matrix_view matrix = gsl_matrix_view_array(covariance, terms, terms);
    return gsl_linalg_cholesky_invert(&matrix.matrix) ? BO_ENUMERIC : BO_OK;
}

/* Turn a covariance into a precision, and write the log of the root of the latter's determinant. */
static enum bo_status invert(double *values, size_t terms, double *log_root)
{
    gsl_matrix_view matrix = gsl_matrix_view_array(values, terms, terms);
    if (gsl_linalg_cholesky_decomp1(&matrix.matrix))
        return BO_ENUMERIC;
    *log_root = 0;
    for (size_t k = 0; k < terms; k++)
        *log_root -= log(values[k * terms + k]);
    return gsl_linalg_cholesky_invert(&matrix.matrix) ? BO_ENUMERIC : BO_OK;
}

/* Where the crowd's goodness is made of peaks, a taste differs mostly in their heights and places. */
static const double MOVING_PEAKS = 3.5, BESIDE_PEAKS = 0.4;

/* Learned scales tell what matters to the crowd. But a term on which its tastes disagree looks as if it
 * mattered to no one, so the default scales count as much. */
void bo_typical_departure(const struct bo_posterior *crowd, double *sd)
{
    static const double defaults[BO_MAX_SCALES];
    struct bo_prior plain, learned;
    bo_prior_init(&plain, &crowd->basis, defaults);
    bo_prior_init(&learned, &crowd->basis, crowd->scales);
    for (size_t k = 0; k < crowd->basis.terms; k++)
        sd[k] = hypot(plain.sd[k], learned.sd[k]) / M_SQRT2;
    for (size_t k = 0; crowd->basis.shape.peaks && k < crowd->basis.link; k++)
        sd[k] *= k > crowd->basis.peaks && k < crowd->basis.waves ? MOVING_PEAKS : BESIDE_PEAKS;
}

/* A taste is no stranger beforehand than the crowd's was, so as it departs it also falls back toward the
 * prior mean. The two then correlate by 1 - spread^2 / 2. */
static enum bo_status widen(struct bo_departure *departure, const double *covariance, double spread)
{
    const struct bo_posterior *crowd = departure->crowd;
    size_t terms = crowd->basis.terms;
    double kept = 1 - spread * spread / 2;
    departure->precision = calloc(terms * terms, sizeof(double));
    if (!departure->precision)
        return BO_ENOMEM;
    cblas_daxpy(terms * terms, kept * kept, covariance, 1, departure->precision, 1);
    bo_typical_departure(crowd, departure->sd);
    for (size_t k = 0; k < terms; k++) {
        departure->mean[k] = kept * crowd->weights[k] + (1 - kept) * crowd->prior.mean[k];
        departure->sd[k] *= sqrt(1 - kept * kept);
        departure->precision[k * terms + k] += bo_square(departure->sd[k]);
    }
    return invert(departure->precision, terms, &departure->log_root);
}

enum bo_status bo_departures_init(struct bo_departure *departures, const struct bo_posterior *crowd,
                                  const double *spreads, size_t count)
{
    for (size_t d = 0; d < count; d++)
        departures[d] = (struct bo_departure){.crowd = crowd};
    double *covariance = malloc(crowd->basis.terms * crowd->basis.terms * sizeof *covariance);
    enum bo_status status = covariance ? covariance_of(crowd, covariance) : BO_ENOMEM;
    for (size_t d = 0; !status && d < count; d++)
        status = widen(&departures[d], covariance, spreads[d]);
    free(covariance);
    return status;
}

void bo_departures_clear(struct bo_departure *departures, size_t count)
{
    for (size_t d = 0; d < count; d++) {
        free(departures[d].precision);
        departures[d].precision = NULL;
    }
}

/* The log of how many times the answers have narrowed the prior. */
static double narrowing(const struct bo_departure *departure, const struct bo_posterior *taste)
{
    double log_root = 0;
    for (size_t k = 0; k < taste->basis.terms; k++)
        log_root += log((double)taste->factor[k * taste->basis.terms + k]);
    return log_root - departure->log_root;
}

enum bo_status bo_departure_fit(const struct bo_departure *departure,
                                const struct bo_observations *observations, bool fresh,
                                struct bo_posterior *taste, double *evidence)
{
    double value;
    taste->observed = fresh ? 0 : observations->count;
    taste->factored = 0;
    enum bo_status status =
        bo_solve_under(taste, departure->mean, departure->precision, observations, &value);
    if (!status && evidence)
        *evidence = value - narrowing(departure, taste);
    return status;
}

double bo_departure_cost(const struct bo_departure *departure, const struct bo_posterior *taste)
{
    size_t terms = taste->basis.terms;
    double offset[BO_MAX_TERMS], pressure[BO_MAX_TERMS];
    for (size_t k = 0; k < terms; k++)
        offset[k] = taste->weights[k] - departure->mean[k];
    cblas_dgemv(CblasRowMajor, CblasNoTrans, terms, terms, 1, departure->precision, terms, offset, 1, 0,
                pressure, 1);
    return cblas_ddot(terms, offset, 1, pressure, 1) / 2 + narrowing(departure, taste);
}

/* Spends the covariance. */
static enum bo_status set_covariance(struct bo_posterior *posterior, double *covariance)
{
    size_t terms = posterior->basis.terms;
    gsl_matrix_view matrix = gsl_matrix_view_array(covariance, terms, terms);
    if (invert(covariance, terms, &(double){0}) || gsl_linalg_cholesky_decomp1(&matrix.matrix))
        return BO_ENUMERIC;
    for (size_t i = 0; i < terms; i++)
        for (size_t j = 0; j <= i; j++)
            posterior->factor[i * terms + j] = covariance[i * terms + j];
    return BO_OK;
}

enum bo_status bo_tastes_mix(const struct bo_posterior *const *tastes, const double *shares,
                             const double *doubts, size_t count, struct bo_posterior *mixed)
{
    size_t terms = mixed->basis.terms;
    double *sum = calloc(terms * terms, sizeof *sum), *one = malloc(terms * terms * sizeof *one);
    enum bo_status status = sum && one ? BO_OK : BO_ENOMEM;
    memset(mixed->weights, 0, sizeof mixed->weights);
    for (size_t t = 0; !status && t < count; t++) {
        cblas_daxpy(terms, shares[t], tastes[t]->weights, 1, mixed->weights, 1);
        if (doubts[t] == 0)
            continue;
        status = covariance_of(tastes[t], one);
        cblas_daxpy(terms * terms, doubts[t], one, 1, sum, 1);
    }
    if (!status)
        status = set_covariance(mixed, sum);
    free(sum);
    free(one);
    return status;
}

enum bo_status bo_taste_best(const struct bo_posterior *taste, double *best)
{
    size_t size = taste->basis.shape.parameters * sizeof *best;
    struct bo_model model = {.posterior = (struct bo_posterior *)taste};
    memcpy(model.best, best, size);
    enum bo_status status = bo_model_find_best(&model);
    memcpy(best, model.best, size);
    return status;
}

enum bo_status bo_taste_model(const struct bo_model *like, struct bo_posterior *taste,
                              struct bo_model **model)
{
    struct bo_model *made = malloc(sizeof *made);
    if (!made) {
        bo_posterior_free(taste);
        return BO_ENOMEM;
    }
    *made = (struct bo_model){.method = like->method,
                              .rounds = like->rounds,
                              .foresight = like->foresight,
                              .seeking = like->seeking,
                              .posterior = taste};
    memcpy(made->best, like->best, sizeof made->best);
    enum bo_status status = taste->observed ? bo_model_find_best(made) : BO_OK;
    if (status)
        bo_model_free(made);
    else
        *model = made;
    return status;
}
