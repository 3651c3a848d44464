/* The adaptive method gives each answer its own slider: an arc around the best design, in the plane of the
 * peaks of two posterior draws. A line through the best design would mostly confirm it, whereas designs
 * around it look equally good to the model, so that the choice among them is all news. Of a few such arcs,
 * the one taken should tell most about where the peak is. */
#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_linalg.h>
#include <gsl/gsl_randist.h>

#include "acquisition.h"
#include "arc.h"
#include "confine.h"
#include "likelihood.h"
#include "numeric.h"
#include "search.h"
#include "tour.h"

enum {
    CANDIDATES = 12
};

static const double LEVEL_SHARE = 0.3; /* of one peak's aim, as several peaks often make the same one */

struct workspace {
    const struct bo_model *model;
    size_t n, terms;
    size_t aims;    /* how many quantities a task should tell of */
    double *peaks;  /* CANDIDATES x n */
    double *path;   /* (BO_ARC_STEPS + 1) x n */
    double *points; /* CANDIDATES x BO_TICKS x n */
    float *ticks;   /* BO_TICKS x terms */
    float *rows;    /* (aims + CANDIDATES x BO_MAX_RANK) x terms: the aims, then each slider's roots */
};

static enum bo_status draw_peak(const struct bo_model *model, gsl_rng *rng, double *peak)
{
    const struct bo_basis *basis = &model->posterior->basis;
    size_t n = basis->shape.parameters;
    double weights[BO_MAX_TERMS], value;
    bo_posterior_draw(model->posterior, rng, 1, weights);
    struct bo_surface surface = {basis, weights};
    struct bo_search search = bo_surface_search(&surface);
    search.tolerance = 1e-2;
    memcpy(peak, model->best, n * sizeof *peak);
    enum bo_status status = bo_climb(&search, peak, &value);
    if (bo_distance(peak, model->best, n) < 1e-3) { /* as is common at a corner */
        struct bo_box box;
        bo_box_init(&box, search.space, NULL, NULL);
        bo_other_design(search.space, &box, model->best, rng, peak);
    }
    return status;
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

/* The fall in the aims' total variance, trace(S R' (I + R R')^-1 R S'), from whitened rows S and R. */
static double variance_cut(const float *aims, size_t count, const float *roots, size_t terms)
{
    double gram[BO_MAX_RANK * BO_MAX_RANK], cut = 0;
    for (size_t p = 0; p < BO_MAX_RANK; p++)
        for (size_t q = 0; q <= p; q++)
            gram[p * BO_MAX_RANK + q] =
                (p == q) + cblas_dsdot(terms, roots + p * terms, 1, roots + q * terms, 1);
    gsl_matrix_view matrix = gsl_matrix_view_array(gram, BO_MAX_RANK, BO_MAX_RANK);
    if (gsl_linalg_cholesky_decomp1(&matrix.matrix))
        return 0;
    for (size_t i = 0; i < count; i++) {
        double shared[BO_MAX_RANK];
        for (size_t p = 0; p < BO_MAX_RANK; p++)
            shared[p] = cblas_sdot(terms, aims + i * terms, 1, roots + p * terms, 1);
        cblas_dtrsv(CblasRowMajor, CblasLower, CblasNoTrans, CblasNonUnit, BO_MAX_RANK, gram, BO_MAX_RANK,
                    shared, 1);
        cut += cblas_ddot(BO_MAX_RANK, shared, 1, shared, 1);
    }
    return cut;
}

/* Write the whitened row of a design's lead over the best one, and return the lead. */
static double lead_over_best(const struct workspace *work, const double *design, float *row)
{
    const struct bo_posterior *posterior = work->model->posterior;
    double goodness, base;
    bo_posterior_linearize(posterior, design, 1, &goodness, row);
    bo_posterior_linearize(posterior, work->model->best, 1, &base, work->ticks);
    cblas_saxpy(work->terms, -1, work->ticks, 1, row, 1);
    bo_posterior_whiten(posterior, 1, row);
    return goodness - base;
}

/* Write the aim of learning whether a peak's discrete values beat the best design's. Variance in that lead
 * costs density(lead / sd) / 2 sd of goodness, and variance in a slope costs 1 / 4 steepness: the row is
 * scaled to match. */
static void aim_at_levels(const struct workspace *work, const double *peak, float *row)
{
    const struct bo_space *space = bo_model_space(work->model);
    double design[BO_MAX_PARAMETERS];
    for (size_t i = 0; i < work->n; i++)
        design[i] = space->axes[i].kind == BO_CATEGORY ? peak[i] : work->model->best[i];
    double lead = lead_over_best(work, design, row), sd = cblas_snrm2(work->terms, row, 1) + 1e-6;
    double cost = 2 * bo_prior_steepness(work->n) * gsl_ran_ugaussian_pdf(lead / sd) / sd;
    cblas_sscal(work->terms, sqrt(cost * LEVEL_SHARE), row, 1);
}

/* What rating a peak against the best design should tell. */
static double pair_cut(const struct workspace *work, const double *peak)
{
    float row[BO_MAX_TERMS];
    double lead = lead_over_best(work, peak, row), variance = cblas_dsdot(work->terms, row, 1, row, 1),
           shared = 0;
    for (size_t a = 0; a < work->aims; a++)
        shared += bo_square(cblas_sdot(work->terms, work->rows + a * work->terms, 1, row, 1));
    double information = bo_rating_information(lead, sqrt(variance));
    return shared * information / (1 + information * variance);
}

/* Lay out the candidate sliders, and write all the rows. */
static void lay_out(const struct workspace *work, gsl_rng *rng)
{
    const struct bo_model *model = work->model;
    const struct bo_space *space = bo_model_space(model);
    size_t n = work->n, terms = work->terms;
    float *roots = work->rows + work->aims * terms;
    double turn = gsl_ran_flat(rng, -M_PI, M_PI); /* so that no position on the slider is usually right */
    for (size_t c = 0; c < CANDIDATES; c++) {
        double *points = work->points + c * BO_TICKS * n;
        const double *peaks[CANDIDATES];
        for (size_t p = 0; p < CANDIDATES; p++)
            peaks[p] = work->peaks + (c + p) % CANDIDATES * n;
        bo_arc(space, model->best, peaks[0], peaks[1], turn, rng, work->path, points);
        if (bo_tour(space, peaks, CANDIDATES, rng, points))
            bo_confine(space, model->best, rng, BO_TICKS, points);
        expect(model->posterior, points, work->ticks, roots + c * BO_MAX_RANK * terms);
    }
    bo_basis_slopes(&model->posterior->basis, model->best, work->rows);
    bo_posterior_whiten(model->posterior, work->aims + CANDIDATES * BO_MAX_RANK, work->rows);
    for (size_t a = n; a < work->aims; a++)
        aim_at_levels(work, work->peaks + (a - n) * n, work->rows + a * terms);
}

static enum bo_status choose(const struct workspace *work, gsl_rng *rng, struct bo_task *task)
{
    const struct bo_space *space = bo_model_space(work->model);
    size_t n = work->n, terms = work->terms;
    for (size_t c = 0; c < CANDIDATES; c++) {
        enum bo_status status = draw_peak(work->model, rng, work->peaks + c * n);
        if (status)
            return status;
    }
    lay_out(work, rng);
    double cuts[2 * CANDIDATES] = {0}; /* of the sliders, then of the pairs */
    for (size_t c = 0; c < CANDIDATES; c++) {
        if (bo_slider_moves(space, BO_TICKS, work->points + c * BO_TICKS * n))
            cuts[c] = 1e-12 + variance_cut(work->rows, work->aims,
                                           work->rows + (work->aims + c * BO_MAX_RANK) * terms, terms);
        if (space->discrete && space->constraints)
            cuts[CANDIDATES + c] = pair_cut(work, work->peaks + c * n);
    }
    size_t chosen = cblas_idamax(BO_COUNT(cuts), cuts, 1);
    if (chosen >= CANDIDATES || (space->discrete && !cuts[chosen]))
        bo_make_pair(work->model->best, work->peaks + chosen % CANDIDATES * n, n, rng, task);
    else
        bo_tour_slider(space, work->points + chosen * BO_TICKS * n, task);
    return BO_OK;
}

enum bo_status bo_adaptive_slider(const struct bo_model *model, gsl_rng *rng, struct bo_task *slider)
{
    const struct bo_basis *basis = &model->posterior->basis;
    size_t n = basis->shape.parameters, terms = basis->terms;
    size_t aims = n + (basis->waves > basis->choices ? CANDIDATES : 0);
    struct workspace work = {
        model,
        n,
        terms,
        aims,
        .peaks = malloc(CANDIDATES * n * sizeof(double)),
        .path = malloc((BO_ARC_STEPS + 1) * n * sizeof(double)),
        .points = malloc(n * CANDIDATES * BO_TICKS * sizeof(double)),
        .ticks = malloc(BO_TICKS * terms * sizeof(float)),
        .rows = calloc((aims + CANDIDATES * BO_MAX_RANK) * terms, sizeof(float)),
    };
    enum bo_status status = work.peaks && work.path && work.points && work.ticks && work.rows
                                ? choose(&work, rng, slider)
                                : BO_ENOMEM;
    free(work.peaks);
    free(work.path);
    free(work.points);
    free(work.ticks);
    free(work.rows);
    return status;
}
