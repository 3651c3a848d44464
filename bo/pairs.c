/* The choice of a pair. The classic method draws both designs at random. The adaptive one draws a small pool,
 * and takes the pair whose rating should tell most about how the pool ranks. */
#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_randist.h>

#include "likelihood.h"
#include "model.h"
#include "numeric.h"

enum {
    POOL = 16
};

static const double NEIGHBOURHOOD = 0.25; /* how far each parameter may lie from the best design's */

static void draw_design(const struct bo_model *model, bool near_best, gsl_rng *rng, double *design)
{
    for (size_t i = 0; i < model->posterior->basis.shape.parameters; i++) {
        double low = near_best ? fmax(model->best[i] - NEIGHBOURHOOD, 0) : 0;
        double high = near_best ? fmin(model->best[i] + NEIGHBOURHOOD, 1) : 1;
        design[i] = gsl_ran_flat(rng, low, high);
    }
}

/* The fall in the pool's total variance that a rating of designs a and b should bring. */
static double variance_cut(const double *goodness, float covariance[POOL][POOL], size_t a, size_t b)
{
    double variance = fmax(covariance[a][a] + covariance[b][b] - 2 * covariance[a][b], 0), shared = 0;
    for (size_t d = 0; d < POOL; d++)
        shared += bo_square(covariance[a][d] - covariance[b][d]);
    double information = bo_rating_information(goodness[b] - goodness[a], sqrt(variance));
    return shared * information / (1 + information * variance);
}

/* `rows` has room for POOL x terms. */
static void choose(const struct bo_posterior *posterior, const double *pool, float *rows, size_t pair[2])
{
    size_t terms = posterior->basis.terms;
    double goodness[POOL], most = -1;
    float covariance[POOL][POOL], mean[BO_MAX_TERMS] = {0};
    bo_posterior_linearize(posterior, pool, POOL, goodness, rows);
    for (size_t d = 0; d < POOL; d++) /* the pool's common level does not matter */
        cblas_saxpy(terms, 1.0F / POOL, rows + d * terms, 1, mean, 1);
    for (size_t d = 0; d < POOL; d++)
        cblas_saxpy(terms, -1, mean, 1, rows + d * terms, 1);
    bo_posterior_whiten(posterior, POOL, rows);
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, POOL, POOL, terms, 1, rows, terms, rows, terms, 0,
                covariance[0], POOL);
    for (size_t a = 0; a < POOL; a++)
        for (size_t b = 0; b < a; b++) {
            double cut = variance_cut(goodness, covariance, a, b);
            if (cut > most) {
                most = cut;
                pair[0] = a;
                pair[1] = b;
            }
        }
}

enum bo_status bo_next_pair(const struct bo_model *model, bool near_best, gsl_rng *rng, struct bo_task *task)
{
    size_t n = model->posterior->basis.shape.parameters, pair[2] = {0, 1};
    bool adaptive = model->method == BO_ADAPTIVE;
    double pool[POOL * BO_MAX_PARAMETERS];
    for (size_t d = 0; d < (adaptive ? POOL : 2); d++)
        draw_design(model, near_best, rng, pool + d * n);
    if (adaptive) {
        float *rows = malloc(POOL * model->posterior->basis.terms * sizeof *rows);
        if (!rows)
            return BO_ENOMEM;
        choose(model->posterior, pool, rows, pair);
        free(rows);
    }
    gsl_ran_shuffle(rng, pair, 2, sizeof *pair);
    *task = (struct bo_task){.type = BO_PAIR, .count = 2, .points = task->points};
    for (size_t side = 0; side < 2; side++)
        memcpy(task->points + side * n, pool + pair[side] * n, n * sizeof *pool);
    return BO_OK;
}
