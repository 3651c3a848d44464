/* The choice of a pair. The classic method draws both designs at random. The adaptive one draws a small pool,
 * and takes the pair whose rating should tell most about how the pool ranks. */
#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_randist.h>

#include "acquisition.h"
#include "aims.h"
#include "numeric.h"

enum {
    POOL = 16
};

static const double NEIGHBOURHOOD = 0.25; /* how far each parameter may lie from the best design's */

/* A category has no neighbourhood, and every level of a coarse integer has its neighbours in it. */
static void draw_pool(const struct bo_model *model, bool near_best, gsl_rng *rng, size_t count, double *pool)
{
    const struct bo_space *space = bo_model_space(model);
    double lower[BO_MAX_PARAMETERS], upper[BO_MAX_PARAMETERS];
    for (size_t i = 0; i < space->parameters; i++) {
        struct bo_axis axis = space->axes[i];
        double reach = near_best && axis.kind != BO_CATEGORY
                           ? fmax(NEIGHBOURHOOD, axis.levels ? 1.0 / axis.levels : 0)
                           : 1;
        lower[i] = fmax(model->best[i] - reach, 0);
        upper[i] = fmin(model->best[i] + reach, 1);
    }
    struct bo_box box;
    bo_box_init(&box, space, lower, upper);
    bo_random_design(space, &box, model->best, rng, pool);
    for (size_t d = 1; d < count; d++)
        bo_other_design(space, &box, pool, rng, pool + d * space->parameters);
}

/* The fall in the pool's total variance that a rating of designs a and b should bring. */
static double variance_cut(const double *goodness, float covariance[POOL][POOL], size_t a, size_t b)
{
    double variance = fmax(covariance[a][a] + covariance[b][b] - 2 * covariance[a][b], 0), shared = 0;
    for (size_t d = 0; d < POOL; d++)
        shared += bo_square(covariance[a][d] - covariance[b][d]);
    return bo_pair_worth(goodness[b] - goodness[a], variance, shared);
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

void bo_make_pair(const double *a, const double *b, size_t n, gsl_rng *rng, struct bo_task *task)
{
    const double *sides[] = {a, b};
    gsl_ran_shuffle(rng, sides, 2, sizeof *sides);
    *task = (struct bo_task){.type = BO_PAIR, .count = 2, .points = task->points};
    for (size_t side = 0; side < 2; side++)
        memcpy(task->points + side * n, sides[side], n * sizeof *a);
}

enum bo_status bo_next_pair(const struct bo_model *model, bool near_best, gsl_rng *rng, struct bo_task *task)
{
    size_t n = model->posterior->basis.shape.parameters, pair[2] = {0, 1};
    bool adaptive = model->method == BO_ADAPTIVE;
    double pool[POOL * BO_MAX_PARAMETERS];
    draw_pool(model, near_best, rng, adaptive ? POOL : 2, pool);
    if (adaptive) {
        float *rows = malloc(POOL * model->posterior->basis.terms * sizeof *rows);
        if (!rows)
            return BO_ENOMEM;
        choose(model->posterior, pool, rows, pair);
        free(rows);
    }
    bo_make_pair(pool + pair[0] * n, pool + pair[1] * n, n, rng, task);
    return BO_OK;
}
