/* In a space with discrete parameters, a climb takes turns: gradient steps for the reals and integers, then a
 * change of level for each discrete parameter alone. */
#include "search.h"

#include <string.h>

#include "ascent.h"
#include "numeric.h"
#include "polytope.h"

static const size_t MOST_TURNS = 4;
static const size_t MOST_REPAIRS = 12; /* in one climb: each is a search among whole numbers */

struct climber {
    const struct bo_search *search;
    struct bo_box box;
    double *x, value;
    size_t repairs;
};

static double value_at(const struct bo_search *search, const double *x)
{
    return search->function(search->size, x, NULL, search->context);
}

static bool keep_if_higher(struct climber *climber, const double *trial, double value)
{
    if (!(value > climber->value))
        return false;
    climber->value = value;
    memcpy(climber->x, trial, climber->search->size * sizeof *trial);
    return true;
}

/* Integers first move as reals. Once they are rounded, the reals settle around them. */
static enum bo_status slide(struct climber *climber)
{
    const struct bo_search *search = climber->search;
    struct bo_box box = climber->box;
    double trial[BO_MAX_PARAMETERS], value;
    memcpy(trial, climber->x, search->size * sizeof *trial);
    bo_box_hold(&box, search->space, BO_CATEGORY, trial);
    enum bo_status status = bo_ascend_within(search, &box, trial, &value);
    if (status)
        return status;
    if (!bo_allow(search->space, &box, trial))
        memcpy(trial, climber->x, search->size * sizeof *trial);
    if (bo_box_hold(&box, search->space, BO_INTEGER, trial))
        status = bo_ascend_within(search, &box, trial, &value);
    if (!status)
        keep_if_higher(climber, trial, value);
    return status;
}

/* Try parameter i at a level, with the others giving way if the limits demand it. */
static bool try_level(struct climber *climber, size_t i, unsigned level)
{
    const struct bo_search *search = climber->search;
    double trial[BO_MAX_PARAMETERS], centre = bo_centre(search->space->axes[i], level);
    if (centre == climber->x[i] || centre < climber->box.lower[i] || centre > climber->box.upper[i])
        return false;
    memcpy(trial, climber->x, search->size * sizeof *trial);
    trial[i] = centre;
    double value = value_at(search, trial);
    if (value > climber->value && !bo_within_limits(search->space, trial)) {
        struct bo_box box = climber->box;
        box.lower[i] = box.upper[i] = centre;
        if (climber->repairs++ >= MOST_REPAIRS || !bo_allow(search->space, &box, trial))
            return false;
        value = value_at(search, trial);
    }
    return keep_if_higher(climber, trial, value);
}

/* Returns whether any level changed. */
static bool hop(struct climber *climber)
{
    const struct bo_space *space = climber->search->space;
    bool changed = false;
    for (size_t i = 0; i < space->parameters; i++) {
        struct bo_axis axis = space->axes[i];
        for (unsigned level = 0; axis.kind == BO_CATEGORY && level < axis.levels; level++)
            changed |= try_level(climber, i, level);
        if (axis.kind == BO_INTEGER &&
            (axis.levels == 2 || bo_limited(space, i))) { /* rounding may not be best */
            unsigned level = bo_level(axis, climber->x[i]);
            changed |= try_level(climber, i, level + 1) || (level && try_level(climber, i, level - 1));
        }
    }
    return changed;
}

enum bo_status bo_climb(const struct bo_search *search, double *x, double *value)
{
    if (!search->space)
        return bo_ascend(search, x, value);
    struct climber climber = {.search = search, .x = x};
    bo_box_init(&climber.box, search->space, search->lower, search->upper);
    if (!search->space->discrete)
        return bo_ascend_within(search, &climber.box, x, value);
    climber.value = value_at(search, x);
    enum bo_status status = slide(&climber);
    for (size_t turn = 0; !status && turn < MOST_TURNS && hop(&climber); turn++)
        status = slide(&climber);
    *value = climber.value;
    return status;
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
                              .evaluations = 100,
                              .space = &surface->basis->shape.space};
}

double bo_probe(const struct bo_search *search, const double *known, gsl_rng *rng, size_t probes,
                double *highest)
{
    struct bo_box box;
    double design[BO_MAX_PARAMETERS], top = -INFINITY, sum = 0;
    bo_box_init(&box, search->space, search->lower, search->upper);
    for (size_t p = 0; p < probes; p++) {
        bo_random_design(search->space, &box, known, rng, design);
        double value = value_at(search, design);
        sum += value;
        if (!p || value > top) {
            top = value;
            memcpy(highest, design, search->size * sizeof *design);
        }
    }
    return sum / probes;
}

enum bo_status bo_maximize(const struct bo_search *search, gsl_rng *rng, size_t probes, size_t restarts,
                           double *x)
{
    double highest;
    enum bo_status status = bo_climb(search, x, &highest);
    for (size_t restart = 0; !status && restart < restarts; restart++) {
        double from[BO_MAX_PARAMETERS], value;
        bo_probe(search, x, rng, probes, from);
        status = bo_climb(search, from, &value);
        if (!status && value > highest + search->tolerance) {
            highest = value;
            memcpy(x, from, search->size * sizeof *from);
        }
    }
    return status;
}
