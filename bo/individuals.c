/* Near a taste, a worker's log likelihood at a departure d is about g'd - d'Hd / 2. If d is normal with
 * covariance s^2 I, integrating it out adds (g'(H + I / s^2)^-1 g - log det(I + s^2 H)) / 2. Only the terms
 * that move goodness most take part. */
#include "individuals.h"

#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_linalg.h>
#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>

#include "numeric.h"

enum {
    TERMS = 12,
    LEVELS = 6
};

static const double SPREADS[LEVELS] = {0.1, 0.16, 0.25,
                                       0.4, 0.63, 1}; /* as shares of a taste's, in even ratios */

struct quadratic {
    double slope[TERMS], curvature[TERMS][TERMS];
};

struct worker {
    struct quadratic near; /* the taste in hand */
    double gains[LEVELS][BO_MAX_GROUPS];
};

static void leading_terms(const struct bo_departure *departure, size_t *leading)
{
    size_t terms = departure->crowd->basis.terms;
    double reach[BO_MAX_TERMS];
    for (size_t k = 0; k < terms; k++) /* the root of the crowd's precision, in departures */
        reach[k] = departure->sd[k] * cblas_snrm2(k + 1, departure->crowd->factor + k * terms, 1);
    gsl_sort_largest_index(leading, TERMS, reach, 1, departure->crowd->basis.link);
}

static void expand(const struct bo_mixture *mixture, const struct bo_posterior *taste, const size_t *leading,
                   struct worker *workers)
{
    const struct bo_observations *all = &mixture->panel->observations;
    bo_panel_judge(mixture->panel, taste);
    for (size_t i = 0; i < all->count; i++) {
        struct quadratic *near = &workers[all->items[i].answer->worker].near;
        struct bo_derivatives by_goodness;
        float rows[BO_TICKS * BO_MAX_TERMS];
        double roots[BO_MAX_RANK][TERMS] = {0};
        if (!bo_panel_derivatives(mixture->panel, i, taste, rows, &by_goodness))
            continue;
        for (size_t r = 0; r < all->items[i].rows; r++)
            for (size_t t = 0; t < TERMS; t++) {
                double feature =
                    rows[r * taste->basis.terms + leading[t]] * mixture->departure->sd[leading[t]];
                near->slope[t] += by_goodness.gradient[r] * feature;
                for (size_t p = 0; p < by_goodness.rank; p++)
                    roots[p][t] += by_goodness.root[p][r] * feature;
            }
        for (size_t p = 0; p < by_goodness.rank; p++)
            cblas_dsyr(CblasRowMajor, CblasLower, TERMS, 1, roots[p], 1, near->curvature[0], TERMS);
    }
}

static double integrate(struct quadratic near, double spread)
{
    for (size_t t = 0; t < TERMS; t++)
        near.curvature[t][t] += 1 / bo_square(spread);
    gsl_matrix_view matrix = gsl_matrix_view_array(near.curvature[0], TERMS, TERMS);
    if (gsl_linalg_cholesky_decomp1(&matrix.matrix))
        return 0;
    cblas_dtrsv(CblasRowMajor, CblasLower, CblasNoTrans, CblasNonUnit, TERMS, near.curvature[0], TERMS,
                near.slope, 1);
    double gain = 0;
    for (size_t t = 0; t < TERMS; t++)
        gain += bo_square(near.slope[t]) / 2 - log(spread * near.curvature[t][t]);
    return gain;
}

static double total_gain(const struct bo_mixture *mixture, const struct worker *workers, size_t level)
{
    double total = 0;
    for (size_t w = 0; w < mixture->panel->size; w++) {
        double logs[BO_KINDS];
        bo_mixture_weigh(mixture, w, logs);
        for (size_t k = 0; k < mixture->count; k++)
            logs[k] += workers[w].gains[level][k];
        total += bo_normalize(logs, BO_KINDS);
        bo_mixture_weigh(mixture, w, logs);
        total -= bo_normalize(logs, BO_KINDS);
    }
    return total;
}

/* The top of the parabola through the highest gain and its neighbours. */
static double summit(const double gains[LEVELS])
{
    size_t l = gsl_stats_max_index(gains, 1, LEVELS);
    if (l == 0 || l == LEVELS - 1)
        return gains[l];
    double bend = 2 * gains[l] - gains[l - 1] - gains[l + 1];
    return gains[l] + bo_square(gains[l + 1] - gains[l - 1]) / (8 * bend);
}

enum bo_status bo_individual_evidence(const struct bo_mixture *mixture, double *evidence)
{
    struct worker *workers = calloc(mixture->panel->size + 1, sizeof *workers);
    if (!workers)
        return BO_ENOMEM;
    size_t leading[TERMS];
    leading_terms(mixture->departure, leading);
    for (size_t k = 0; k < mixture->count; k++) {
        expand(mixture, mixture->tastes[k], leading, workers);
        for (struct worker *worker = workers; worker < workers + mixture->panel->size; worker++) {
            for (size_t l = 0; l < LEVELS; l++)
                worker->gains[l][k] = integrate(worker->near, SPREADS[l]);
            memset(&worker->near, 0, sizeof worker->near);
        }
    }
    double gains[LEVELS];
    for (size_t l = 0; l < LEVELS; l++)
        gains[l] = total_gain(mixture, workers, l);
    *evidence = mixture->evidence + fmax(summit(gains), 0);
    free(workers);
    return BO_OK;
}
