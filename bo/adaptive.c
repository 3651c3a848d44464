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
#include "likelihood.h"
#include "numeric.h"
#include "search.h"

enum {
    CANDIDATES = 12,
    PATH_STEPS = 32
};

/* An arc's radii are this share of the distances to the drawn peaks, and at least LEAST_RADIUS, so that its
 * designs differ visibly. It turns by SWEEP radians each way: short of a full circle, whose ends would meet.
 */
static const double RADIUS = 0.9;
static const double LEAST_RADIUS = 0.22;
static const double SWEEP = 2.5;
static const double STRAIGHT_REACH = 0.5;

/* The arc's centre lies this share of a radius off the best design. That costs a little information, but
 * gives the model a favourite stretch, so that answers can be checked against it. */
static const double OFFSET = 0.15;

struct workspace {
    double *headings; /* CANDIDATES x parameters */
    double *path;     /* (PATH_STEPS + 1) x parameters */
    double *points;   /* CANDIDATES x BO_TICKS x parameters */
    float *ticks;     /* BO_TICKS x terms */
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
    /* At a corner, a draw often peaks at the best design itself. */
    while (bo_distance(heading, model->best, n) < 1e-3)
        bo_uniform(rng, n, heading);
    cblas_daxpy(n, -1, model->best, 1, heading, 1);
    return status;
}

/* The curve centre + (OFFSET - cos(angle)) ahead + sin(angle) aside, for angles between `from` and `to`. */
struct arc {
    const double *centre;
    double ahead[BO_MAX_PARAMETERS], aside[BO_MAX_PARAMETERS];
    double from, to;
};

/* Scale a heading to its radius. Returns false, and zeroes it, if it has no length to speak of. */
static bool to_radius(double *heading, size_t n)
{
    double length = cblas_dnrm2(n, heading, 1);
    cblas_dscal(n, length > 1e-9 ? fmax(RADIUS, LEAST_RADIUS / length) : 0, heading, 1);
    return length > 1e-9;
}

/* The axes are made perpendicular, or the slider might run back over itself. If the headings span no plane,
 * as with one parameter, half a turn gives a straight slider. Its length varies, or each would repeat the
 * last. */
static struct arc span(const double *centre, const double *first, const double *second, size_t n, double turn)
{
    struct arc arc = {.centre = centre, .from = turn - SWEEP, .to = turn + SWEEP};
    memcpy(arc.ahead, first, n * sizeof *first);
    memcpy(arc.aside, second, n * sizeof *second);
    cblas_daxpy(n, -cblas_ddot(n, first, 1, second, 1) / cblas_ddot(n, first, 1, first, 1), first, 1,
                arc.aside, 1);
    to_radius(arc.ahead, n);
    if (!to_radius(arc.aside, n)) {
        cblas_dscal(n, STRAIGHT_REACH * (1 - fabs(turn) / M_PI / 5) / cblas_dnrm2(n, arc.ahead, 1), arc.ahead,
                    1);
        arc.from = -M_PI;
        arc.to = 0;
    }
    return arc;
}

/* Write BO_TICKS points along an arc. It is flattened where it meets the box, and the points are evenly
 * spaced along what is left, so that no stretch of the slider stands still. */
static void trace(const struct arc *arc, size_t n, double *path, double *points)
{
    double length[PATH_STEPS + 1] = {0};
    for (size_t s = 0; s <= PATH_STEPS; s++) {
        double angle = arc->from + (arc->to - arc->from) * s / PATH_STEPS, ahead = OFFSET - cos(angle),
               aside = sin(angle);
        for (size_t i = 0; i < n; i++)
            path[s * n + i] = bo_clamp(arc->centre[i] + ahead * arc->ahead[i] + aside * arc->aside[i], 0, 1);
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
    for (size_t c = 0; c < CANDIDATES; c++) {
        enum bo_status status = draw_heading(model, rng, work->headings + c * n);
        if (status)
            return status;
    }
    double turn = gsl_ran_flat(rng, -M_PI, M_PI); /* so that no position on the slider is usually right */
    for (size_t c = 0; c < CANDIDATES; c++) {
        double *points = work->points + c * BO_TICKS * n;
        struct arc arc =
            span(model->best, work->headings + c * n, work->headings + (c + 1) % CANDIDATES * n, n, turn);
        trace(&arc, n, work->path, points);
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
        .headings = malloc(CANDIDATES * n * sizeof(double)),
        .path = malloc((PATH_STEPS + 1) * n * sizeof(double)),
        .points = malloc(n * CANDIDATES * BO_TICKS * sizeof(double)),
        .ticks = malloc(BO_TICKS * terms * sizeof(float)),
        .rows = malloc((n + CANDIDATES * BO_MAX_RANK) * terms * sizeof(float)),
    };
    enum bo_status status = work.headings && work.path && work.points && work.ticks && work.rows
                                ? choose(model, rng, &work, slider)
                                : BO_ENOMEM;
    free(work.headings);
    free(work.path);
    free(work.points);
    free(work.ticks);
    free(work.rows);
    return status;
}
