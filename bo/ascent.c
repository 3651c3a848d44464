#include "ascent.h"

#include <string.h>

#include <gsl/gsl_cblas.h>
#include <nlopt.h>

#include "numeric.h"
#include "polytope.h"
#include "prior.h"

/* Distances in the cube. */
static const double FIRST_STEP = 0.1;
static const double LONGEST_STEP = 10;
static const double SHORTEST_STEP = 1e-7;

enum bo_status bo_ascend(const struct bo_search *search, double *x, double *value)
{
    nlopt_opt optimizer = nlopt_create(NLOPT_LD_LBFGS, search->size);
    if (!optimizer)
        return BO_ENOMEM;
    nlopt_set_max_objective(optimizer, search->function, search->context);
    if (search->lower) {
        nlopt_set_lower_bounds(optimizer, search->lower);
        nlopt_set_upper_bounds(optimizer, search->upper);
    } else {
        nlopt_set_lower_bounds1(optimizer, 0);
        nlopt_set_upper_bounds1(optimizer, 1);
    }
    nlopt_set_ftol_abs(optimizer, search->tolerance);
    nlopt_set_maxeval(optimizer, search->evaluations);
    nlopt_set_vector_storage(optimizer, 8); /* the default allocates 10 MB */

    double end[BO_MAX_SCALES], reached = -INFINITY;
    memcpy(end, x, search->size * sizeof *x);
    *value = search->function(search->size, x, NULL, search->context);
    nlopt_result result = nlopt_optimize(optimizer, end, &reached);
    nlopt_destroy(optimizer);
    if (result == NLOPT_OUT_OF_MEMORY)
        return BO_ENOMEM;
    if (result == NLOPT_INVALID_ARGS)
        return BO_EINVAL;
    /* Other failures mean that rounding stopped a line search, which leaves a usable point. */
    if (reached > *value && isfinite(reached)) {
        for (size_t i = 0; i < search->size; i++)
            x[i] =
                search->lower ? bo_clamp(end[i], search->lower[i], search->upper[i]) : bo_clamp(end[i], 0, 1);
        *value = reached;
    }
    return isfinite(*value) ? BO_OK : BO_ENUMERIC;
}

/* Projected gradient steps, with the lengths of Barzilai and Borwein. NLopt's methods for limits take cubic
 * time, and may end outside them. */
enum bo_status bo_ascend_within(const struct bo_search *search, const struct bo_box *box, double *x,
                                double *value)
{
    size_t n = search->size;
    double slope[BO_MAX_PARAMETERS], trial[BO_MAX_PARAMETERS], next_slope[BO_MAX_PARAMETERS];
    *value = search->function(n, x, slope, search->context);
    double rate = FIRST_STEP / (cblas_dnrm2(n, slope, 1) + 1e-12);
    for (int tried = 0, idle = 0; tried < search->evaluations && idle < 2; tried++) {
        rate = fmin(rate, LONGEST_STEP / (cblas_dnrm2(n, slope, 1) + 1e-12));
        for (size_t i = 0; i < n; i++)
            trial[i] = x[i] + rate * slope[i];
        if (!bo_project(search->space, box, trial) || !(bo_distance(trial, x, n) > SHORTEST_STEP))
            break;
        double reached = search->function(n, trial, next_slope, search->context), bend = 0;
        for (size_t i = 0; i < n; i++)
            bend += (trial[i] - x[i]) * (slope[i] - next_slope[i]);
        double fitting = bend > 0 ? bo_square(bo_distance(trial, x, n)) / bend : 4 * rate;
        if (!(reached > *value)) {
            rate = fmin(fitting, rate / 2);
            continue;
        }
        idle = reached - *value < search->tolerance ? idle + 1 : 0;
        rate = fitting;
        *value = reached;
        memcpy(x, trial, n * sizeof *x);
        memcpy(slope, next_slope, n * sizeof *slope);
    }
    return isfinite(*value) ? BO_OK : BO_ENUMERIC;
}
