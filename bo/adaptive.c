/* The adaptive method: each answer gets its own slider, through the best design and toward the peak of a
 * posterior draw. Of a few such sliders it takes the one that should tell most about where the peak is. */
#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_linalg.h>
#include <gsl/gsl_randist.h>

#include "acquisition.h"
#include "likelihood.h"
#include "numeric.h"
#include "search.h"

enum {
    CANDIDATES = 6,
    PATH_STEPS = 64
};

/* A slider reaches this many times the distance to the drawn peak, and at least LEAST_REACH, both ways. */
static const double OVERSHOOT = 1.5;
static const double LEAST_REACH = 0.45;

/* One side is longer by up to this share, so that the best design is not always in the middle. A worker who
 * likes the middle then confirms nothing, and the held-out check has something to predict. */
static const double LOPSIDED = 0.4;

struct workspace {
    double *path;   /* (PATH_STEPS + 1) x parameters */
    double *points; /* CANDIDATES x BO_TICKS x parameters */
    float *ticks;   /* BO_TICKS x terms */
    float *rows; /* (parameters + CANDIDATES x BO_MAX_RANK) x terms: the slopes, then each slider's roots */
};

static enum bo_status draw_heading(const struct bo_model *model, gsl_rng *rng, double *heading)
{
    const struct bo_basis *basis = &model->posterior->basis;
    size_t n = basis->shape.parameters;
    double weights[BO_MAX_TERMS], value;
    bo_posterior_draw(model->posterior, rng, 1, weights);
    struct bo_surface surface = {basis, weights};
    struct bo_search search = bo_surface_search(&surface);
    search.tolerance = 1e-2;
    memcpy(heading, model->best, n * sizeof *heading);
    enum bo_status status = bo_climb(&search, heading, &value);
    double distance;
    /* At a corner, a draw often peaks at the best design itself. */
    while ((distance = bo_distance(heading, model->best, n)) < 1e-3)
        bo_uniform(rng, n, heading);
    double reach = fmax(OVERSHOOT * distance, LEAST_REACH);
    for (size_t i = 0; i < n; i++)
        heading[i] = (heading[i] - model->best[i]) * reach / distance;
    return status;
}

/* Write BO_TICKS points from best + from heading to best + to heading. The path bends where it meets the
 * box, and the points are evenly spaced along it, so that no stretch of the slider stands still. */
static void trace(const double *best, const double *heading, size_t n, double from, double to, double *path,
                  double *points)
{
    double length[PATH_STEPS + 1] = {0};
    for (size_t s = 0; s <= PATH_STEPS; s++) {
        double along = from + (to - from) * s / PATH_STEPS;
        for (size_t i = 0; i < n; i++)
            path[s * n + i] = bo_clamp(best[i] + along * heading[i], 0, 1);
        if (s)
            length[s] = length[s - 1] + bo_distance(path + s * n, path + (s - 1) * n, n);
    }
    struct bo_task fine = {.count = PATH_STEPS + 1, .points = path};
    for (size_t k = 0, s = 1; k < BO_TICKS; k++) {
        double wanted = length[PATH_STEPS] * k / (BO_TICKS - 1);
        while (s < PATH_STEPS && length[s] < wanted)
            s++;
        double beyond = (length[s] - wanted) / fmax(length[s] - length[s - 1], 1e-12);
        bo_slider_design(&fine, n, (s - beyond) / PATH_STEPS, points + k * n);
    }
}

/* Write the BO_MAX_RANK rows whose outer products an answer on this slider should add to the precision. */
static void expect(const struct bo_posterior *posterior, const double *points, float *ticks, float *roots)
{
    size_t terms = posterior->basis.terms;
    double goodness[BO_TICKS];
    struct bo_derivatives information;
    bo_posterior_linearize(posterior, points, BO_TICKS, goodness, ticks);
    bo_choice_information(goodness, &information);
    memset(roots, 0, BO_MAX_RANK * terms * sizeof *roots);
    for (size_t p = 0; p < information.rank; p++)
        for (size_t k = 0; k < BO_TICKS; k++)
            cblas_saxpy(terms, information.root[p][k], ticks + k * terms, 1, roots + p * terms, 1);
}

/* The fall in the slopes' total variance, trace(S R' (I + R R')^-1 R S'), from whitened rows S and R. */
static double variance_cut(const float *slopes, size_t n, const float *roots, size_t terms)
{
    double gram[BO_MAX_RANK * BO_MAX_RANK], cut = 0;
    for (size_t p = 0; p < BO_MAX_RANK; p++)
        for (size_t q = 0; q <= p; q++)
            gram[p * BO_MAX_RANK + q] =
                (p == q) + cblas_dsdot(terms, roots + p * terms, 1, roots + q * terms, 1);
    gsl_matrix_view matrix = gsl_matrix_view_array(gram, BO_MAX_RANK, BO_MAX_RANK);
    if (gsl_linalg_cholesky_decomp1(&matrix.matrix))
        return 0;
    for (size_t i = 0; i < n; i++) {
        double shared[BO_MAX_RANK];
        for (size_t p = 0; p < BO_MAX_RANK; p++)
            shared[p] = cblas_sdot(terms, slopes + i * terms, 1, roots + p * terms, 1);
        cblas_dtrsv(CblasRowMajor, CblasLower, CblasNoTrans, CblasNonUnit, BO_MAX_RANK, gram, BO_MAX_RANK,
                    shared, 1);
        cut += cblas_ddot(BO_MAX_RANK, shared, 1, shared, 1);
    }
    return cut;
}

static enum bo_status choose(const struct bo_model *model, gsl_rng *rng, const struct workspace *work,
                             struct bo_task *slider)
{
    const struct bo_posterior *posterior = model->posterior;
    size_t n = posterior->basis.shape.parameters, terms = posterior->basis.terms;
    float *roots = work->rows + n * terms;
    double lean = gsl_ran_flat(rng, -LOPSIDED, LOPSIDED);
    for (size_t c = 0; c < CANDIDATES; c++) {
        double heading[BO_MAX_PARAMETERS], *points = work->points + c * BO_TICKS * n;
        enum bo_status status = draw_heading(model, rng, heading);
        if (status)
            return status;
        trace(model->best, heading, n, lean - 1, lean + 1, work->path, points);
        expect(posterior, points, work->ticks, roots + c * BO_MAX_RANK * terms);
    }
    bo_basis_slopes(&posterior->basis, model->best, work->rows);
    bo_posterior_whiten(posterior, n + CANDIDATES * BO_MAX_RANK, work->rows);
    size_t chosen = 0;
    double most = 0;
    for (size_t c = 0; c < CANDIDATES; c++) {
        double cut = variance_cut(work->rows, n, roots + c * BO_MAX_RANK * terms, terms);
        if (cut > most) {
            most = cut;
            chosen = c;
        }
    }
    memcpy(slider->points, work->points + chosen * BO_TICKS * n, BO_TICKS * n * sizeof(double));
    slider->count = BO_TICKS;
    slider->round = 0;
    return BO_OK;
}

enum bo_status bo_adaptive_slider(const struct bo_model *model, gsl_rng *rng, struct bo_task *slider)
{
    size_t n = model->posterior->basis.shape.parameters, terms = model->posterior->basis.terms;
    struct workspace work = {
        .path = malloc((PATH_STEPS + 1) * n * sizeof(double)),
        .points = malloc(n * CANDIDATES * BO_TICKS * sizeof(double)),
        .ticks = malloc(BO_TICKS * terms * sizeof(float)),
        .rows = malloc((n + CANDIDATES * BO_MAX_RANK) * terms * sizeof(float)),
    };
    enum bo_status status =
        work.path && work.points && work.ticks && work.rows ? choose(model, rng, &work, slider) : BO_ENOMEM;
    free(work.path);
    free(work.points);
    free(work.ticks);
    free(work.rows);
    return status;
}
