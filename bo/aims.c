#include "aims.h"

#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_linalg.h>
#include <gsl/gsl_randist.h>

#include "likelihood.h"
#include "numeric.h"

enum {
    MOST_RIVALS = 24,
    ROOTS = BO_PEAKS * BO_MAX_RANK, /* rows, which also hold the designs of pairs */
};

/* Rows are whitened derivatives by the weights, so that their dot products are posterior covariances. */
struct bo_aims {
    const struct bo_model *model;
    size_t terms, count;
    float *roots;  /* ROOTS x terms */
    float *ticks;  /* BO_TICKS x terms */
    float *shared; /* ROOTS x count: the covariances of the roots with the aims */
    float rows[];  /* count x terms */
};

/* Write the row of a design's lead over the best one, before whitening, and return the lead. */
static double lead_over_best(const struct bo_aims *aims, const double *design, float *row)
{
    double goodness, base;
    bo_posterior_linearize(aims->model->posterior, design, 1, &goodness, row);
    bo_posterior_linearize(aims->model->posterior, aims->model->best, 1, &base, aims->ticks);
    cblas_saxpy(aims->terms, -1, aims->ticks, 1, row, 1);
    return goodness - base;
}

/* Variance in a slope costs 1 / (4 steepness) of goodness, and in a rival's lead density(lead / sd) / (2 sd).
 * The row is scaled to match. */
static void add_rival(struct bo_aims *aims, size_t i, double value)
{
    size_t n = bo_model_space(aims->model)->parameters;
    double design[BO_MAX_PARAMETERS];
    memcpy(design, aims->model->best, n * sizeof *design);
    design[i] = value;
    float *row = aims->rows + aims->count++ * aims->terms;
    double lead = lead_over_best(aims, design, row);
    bo_posterior_whiten(aims->model->posterior, 1, row);
    double sd = cblas_snrm2(aims->terms, row, 1) + 1e-6;
    double cost = 2 * bo_prior_steepness(n) * gsl_ran_ugaussian_pdf(lead / sd) / sd;
    cblas_sscal(aims->terms, sqrt(cost + 1e-12), row, 1);
}

/* A switch has a slope too, but once its better level is clear, there is nothing to gain from knowing it. */
static bool has_rivals(struct bo_axis axis)
{
    return axis.kind == BO_CATEGORY || axis.levels == 2;
}

static void add_rivals(struct bo_aims *aims, const double *peaks)
{
    const struct bo_space *space = bo_model_space(aims->model);
    size_t n = space->parameters;
    uint32_t added[BO_MAX_PARAMETERS] = {0};
    for (size_t i = 0; i < n; i++)
        if (has_rivals(space->axes[i]))
            memset(aims->rows + i * aims->terms, 0, aims->terms * sizeof(float));
    for (size_t k = 0; k < BO_PEAKS * n && aims->count < n + MOST_RIVALS; k++) {
        size_t i = k % n;
        if (!has_rivals(space->axes[i]) || peaks[k] == aims->model->best[i])
            continue;
        uint32_t level = 1U << bo_level(space->axes[i], peaks[k]);
        if (!(added[i] & level))
            add_rival(aims, i, peaks[k]);
        added[i] |= level;
    }
}

struct bo_aims *bo_aims_alloc(const struct bo_model *model, const double *peaks)
{
    const struct bo_basis *basis = &model->posterior->basis;
    size_t n = basis->shape.parameters, terms = basis->terms, most = n + MOST_RIVALS;
    struct bo_aims *aims =
        malloc(sizeof *aims + ((most + ROOTS + BO_TICKS) * terms + ROOTS * most) * sizeof(float));
    if (!aims)
        return NULL;
    *aims = (struct bo_aims){model, terms, n, .roots = aims->rows + most * terms};
    aims->ticks = aims->roots + ROOTS * terms;
    aims->shared = aims->ticks + BO_TICKS * terms;
    bo_basis_slopes(basis, model->best, aims->rows);
    bo_posterior_whiten(model->posterior, n, aims->rows);
    if (basis->shape.space.discrete)
        add_rivals(aims, peaks);
    return aims;
}

void bo_aims_free(struct bo_aims *aims)
{
    free(aims);
}

/* Whiten the first roots, and find their covariances with the aims. */
static void relate(struct bo_aims *aims, size_t roots)
{
    bo_posterior_whiten(aims->model->posterior, roots, aims->roots);
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, roots, aims->count, aims->terms, 1, aims->roots,
                aims->terms, aims->rows, aims->terms, 0, aims->shared, aims->count);
}

/* Write the BO_MAX_RANK rows whose outer products an answer on this slider should add to the precision. */
static void expect(const struct bo_aims *aims, const double *points, float *roots)
{
    double goodness[BO_TICKS];
    struct bo_derivatives information;
    float mix[BO_MAX_RANK][BO_TICKS] = {0};
    bo_posterior_linearize(aims->model->posterior, points, BO_TICKS, goodness, aims->ticks);
    bo_choice_information(goodness, &information);
    for (size_t p = 0; p < information.rank; p++)
        for (size_t k = 0; k < BO_TICKS; k++)
            mix[p][k] = information.root[p][k];
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, BO_MAX_RANK, aims->terms, BO_TICKS, 1, mix[0],
                BO_TICKS, aims->ticks, aims->terms, 0, roots, aims->terms);
}

/* trace(A R' (I + R R')^-1 R A'), for the aims A and slider c's roots R. */
static double slider_worth(const struct bo_aims *aims, size_t c)
{
    const float *roots = aims->roots + c * BO_MAX_RANK * aims->terms;
    const float *shared = aims->shared + c * BO_MAX_RANK * aims->count;
    double gram[BO_MAX_RANK * BO_MAX_RANK], told[BO_MAX_RANK][BO_MAX_RANK], worth = 0;
    for (size_t p = 0; p < BO_MAX_RANK; p++)
        for (size_t q = 0; q <= p; q++) {
            gram[p * BO_MAX_RANK + q] =
                (p == q) + cblas_dsdot(aims->terms, roots + p * aims->terms, 1, roots + q * aims->terms, 1);
            told[p][q] = told[q][p] =
                cblas_dsdot(aims->count, shared + p * aims->count, 1, shared + q * aims->count, 1);
        }
    gsl_matrix_view matrix = gsl_matrix_view_array(gram, BO_MAX_RANK, BO_MAX_RANK);
    if (gsl_linalg_cholesky_decomp1(&matrix.matrix))
        return 0;
    for (size_t p = 0; p < BO_MAX_RANK; p++) {
        gsl_vector_view column = gsl_vector_view_array(told[p], BO_MAX_RANK);
        gsl_linalg_cholesky_svx(&matrix.matrix, &column.vector);
        worth += told[p][p];
    }
    return worth;
}

void bo_aims_sliders(struct bo_aims *aims, const double *points, double *worth)
{
    size_t n = bo_model_space(aims->model)->parameters;
    for (size_t c = 0; c < BO_PEAKS; c++)
        expect(aims, points + c * BO_TICKS * n, aims->roots + c * BO_MAX_RANK * aims->terms);
    relate(aims, ROOTS);
    for (size_t c = 0; c < BO_PEAKS; c++)
        worth[c] = slider_worth(aims, c);
}

static double squared_gap(const float *rows, size_t length, size_t a, size_t b)
{
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t k = 0; k < length; k++)
        sum += (rows[a * length + k] - rows[b * length + k]) * (rows[a * length + k] - rows[b * length + k]);
    return sum;
}

double bo_aims_pair(struct bo_aims *aims, const double *designs, size_t count, size_t pair[2])
{
    size_t n = bo_model_space(aims->model)->parameters;
    double goodness[ROOTS], most = -1;
    bo_posterior_linearize(aims->model->posterior, designs, count, goodness, aims->roots);
    relate(aims, count);
    for (size_t a = 0; a < count; a++)
        for (size_t b = 0; b < a; b++) {
            double worth =
                bo_pair_worth(goodness[b] - goodness[a], squared_gap(aims->roots, aims->terms, a, b),
                              squared_gap(aims->shared, aims->count, a, b));
            if (worth > most && bo_distance(designs + a * n, designs + b * n, n) > 0) {
                most = worth;
                pair[0] = a;
                pair[1] = b;
            }
        }
    return most;
}

double bo_pair_worth(double lead, double variance, double shared)
{
    double information = bo_rating_information(lead, sqrt(variance));
    return shared * information / (1 + information * variance);
}
