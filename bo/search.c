#include "search.h"

#include <string.h>

#include <nlopt.h>

#include "numeric.h"
#include "prior.h"

enum bo_status bo_climb(const struct bo_search *search, double *x, double *value)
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

static double surface_merit(unsigned size, const double *design, double *gradient, void *context)
{
    (void)size;
    const struct bo_surface *surface = context;
    return bo_basis_merit(surface->basis, surface->weights, design, gradient);
}

struct bo_search bo_surface_search(struct bo_surface *surface)
{
    return (struct bo_search){.function = surface_merit,
                              .context = surface,
                              .size = surface->basis->shape.parameters,
                              .tolerance = 1e-4,
                              .evaluations = 100};
}

enum bo_status bo_maximize(const struct bo_search *search, gsl_rng *rng, size_t probes, size_t restarts,
                           double *x)
{
    size_t n = search->size;
    double highest;
    enum bo_status status = bo_climb(search, x, &highest);
    for (size_t restart = 0; !status && restart < restarts; restart++) {
        double from[BO_MAX_PARAMETERS], probe[BO_MAX_PARAMETERS], value = -INFINITY;
        memcpy(from, x, n * sizeof *x);
        for (size_t p = 0; p < probes; p++) {
            bo_uniform(rng, n, probe);
            double probed = search->function(n, probe, NULL, search->context);
            if (probed > value) {
                value = probed;
                memcpy(from, probe, n * sizeof *probe);
            }
        }
        status = bo_climb(search, from, &value);
        if (!status && value > highest + search->tolerance) {
            highest = value;
            memcpy(x, from, n * sizeof *from);
        }
    }
    return status;
}
