/* The nearest point to y with C x <= b in a box is x = clamp(y - C' p), for the prices p >= 0 that maximize
 * the concave dual |x - y|^2 / 2 + p . (C x - b). There are few limits, so Newton's method on the prices
 * takes microseconds where a general solver on the design would take milliseconds, and a slider needs
 * hundreds. */
#include "polytope.h"

#include <string.h>

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_linalg.h>

#include "numeric.h"

static const size_t MOST_STEPS = 200;
static const double NEARLY = 1e-8;
static const double LEAST_DAMPING = 1e-10; /* limits may be parallel, or name only clamped parameters */

double bo_excess(const struct bo_space *space, size_t c, const double *design)
{
    const double *limit = bo_limit(space, c);
    return cblas_ddot(space->parameters, limit, 1, design, 1) - limit[space->parameters];
}

bool bo_within_limits(const struct bo_space *space, const double *design)
{
    for (size_t c = 0; c < space->constraints; c++)
        if (!(bo_excess(space, c, design) <= BO_LEEWAY))
            return false;
    return true;
}

struct problem {
    const struct bo_space *space;
    const struct bo_box *box;
    const double *wanted;
};

struct guess {
    double prices[BO_MAX_CONSTRAINTS], excess[BO_MAX_CONSTRAINTS], point[BO_MAX_PARAMETERS];
    double dual;
    double error; /* the widest gap to a limit that is broken or has a price */
};

static void evaluate(const struct problem *problem, struct guess *guess)
{
    const struct bo_space *space = problem->space;
    size_t n = space->parameters;
    memcpy(guess->point, problem->wanted, n * sizeof(double));
    for (size_t c = 0; c < space->constraints; c++)
        if (guess->prices[c] > 0)
            cblas_daxpy(n, -guess->prices[c], bo_limit(space, c), 1, guess->point, 1);
    guess->dual = guess->error = 0;
    for (size_t i = 0; i < n; i++) {
        guess->point[i] = bo_clamp(guess->point[i], problem->box->lower[i], problem->box->upper[i]);
        guess->dual += bo_square(guess->point[i] - problem->wanted[i]) / 2;
    }
    for (size_t c = 0; c < space->constraints; c++) {
        double excess = guess->excess[c] = bo_excess(space, c, guess->point);
        guess->dual += guess->prices[c] * excess;
        guess->error = fmax(guess->error, guess->prices[c] > 0 ? fabs(excess) : excess);
    }
}

/* Write Newton's step for the prices of the `count` limits listed. */
static bool solve(const struct problem *problem, const struct guess *from, const size_t *listed, size_t count,
                  double damping, double *step)
{
    double gram[BO_MAX_CONSTRAINTS * BO_MAX_CONSTRAINTS], moving[BO_MAX_PARAMETERS];
    size_t n = problem->space->parameters;
    for (size_t a = 0; a < count; a++) {
        const double *limit = bo_limit(problem->space, listed[a]);
        for (size_t i = 0; i < n; i++)
            moving[i] = limit[i] *
                        (from->point[i] > problem->box->lower[i] && from->point[i] < problem->box->upper[i]);
        for (size_t b = 0; b <= a; b++)
            gram[a * count + b] = cblas_ddot(n, moving, 1, bo_limit(problem->space, listed[b]), 1);
        gram[a * count + a] += damping;
        step[a] = from->excess[listed[a]];
    }
    gsl_matrix_view matrix = gsl_matrix_view_array(gram, count, count);
    gsl_vector_view vector = gsl_vector_view_array(step, count);
    return !gsl_linalg_cholesky_decomp1(&matrix.matrix) &&
           !gsl_linalg_cholesky_svx(&matrix.matrix, &vector.vector);
}

/* Take a damped step, as far as no price turns negative. A limit with no price that the step would lower is
 * left out of it. */
static bool advance(const struct problem *problem, const struct guess *from, double damping, struct guess *to)
{
    size_t listed[BO_MAX_CONSTRAINTS], count = 0, kept = 0;
    double step[BO_MAX_CONSTRAINTS], length = 1;
    for (size_t c = 0; c < problem->space->constraints; c++)
        if (from->prices[c] > 0 || from->excess[c] > 0)
            listed[kept++] = c;
    while (kept != count) {
        count = kept;
        if (!count || !solve(problem, from, listed, count, damping, step))
            return false;
        kept = 0;
        for (size_t a = 0; a < count; a++)
            if (from->prices[listed[a]] > 0 || step[a] >= 0)
                listed[kept++] = listed[a];
    }
    for (size_t a = 0; a < count; a++)
        if (step[a] < 0)
            length = fmin(length, from->prices[listed[a]] / -step[a]);
    memcpy(to->prices, from->prices, sizeof to->prices);
    for (size_t a = 0; a < count; a++) {
        double price = from->prices[listed[a]] + length * step[a];
        to->prices[listed[a]] = price > 1e-12 * from->prices[listed[a]] ? price : 0;
    }
    evaluate(problem, to);
    /* Near the end, gains in the dual are lost in its rounding. */
    return to->dual >= from->dual - 1e-14 * (1 + from->dual);
}

/* Move the point as near as the search comes, and return the error that is left. */
static double approach(const struct bo_space *space, const struct bo_box *box, double *point)
{
    struct problem problem = {space, box, point};
    struct guess guesses[2], *now = guesses, *next = guesses + 1;
    double farthest = 0, trust = 1e-3; /* the dual never exceeds the cost of any solution */
    for (size_t i = 0; i < space->parameters; i++)
        farthest += bo_square(fmax(point[i] - box->lower[i], box->upper[i] - point[i])) / 2;
    memset(now->prices, 0, sizeof now->prices);
    evaluate(&problem, now);
    for (size_t s = 0; s < MOST_STEPS && now->error > BO_LEEWAY / 2 && now->dual <= farthest + 1; s++) {
        if (advance(&problem, now, LEAST_DAMPING + trust * now->error, next)) {
            struct guess *last = now;
            now = next;
            next = last;
            trust /= 4;
        } else {
            trust = fmax(16 * trust, LEAST_DAMPING / now->error);
        }
    }
    memcpy(point, now->point, space->parameters * sizeof *point);
    return now->error;
}

/* High prices, as in a sharp corner, round too coarsely. From so near, a second search needs only low ones.
 */
static bool project_within_limits(const struct bo_space *space, const struct bo_box *box, double *point)
{
    double moved[BO_MAX_PARAMETERS];
    memcpy(moved, point, space->parameters * sizeof *point);
    double error = approach(space, box, moved);
    if (error > BO_LEEWAY && error < NEARLY)
        approach(space, box, moved);
    if (!bo_within_limits(space, moved))
        return false;
    memcpy(point, moved, space->parameters * sizeof *point);
    return true;
}

bool bo_project(const struct bo_space *space, const struct bo_box *box, double *point)
{
    if (space->constraints)
        return project_within_limits(space, box, point);
    for (size_t i = 0; i < space->parameters; i++)
        point[i] = bo_clamp(point[i], box->lower[i], box->upper[i]);
    return true;
}
