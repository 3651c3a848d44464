#include "tour.h"

#include <string.h>

#include <gsl/gsl_randist.h>

#include "numeric.h"

/* More would leave a worker too much to compare. */
static const size_t MOST_CATEGORIES = 3;
static const size_t MOST_LEVELS = 6;

/* A slider is straight between its points, so it flicks through the levels that lie between two that it
 * visits. This many points for each tick keep that brief. */
static const size_t FINER = 3;

/* List category i's levels in the order of their numbers, which passes fewest others. */
static size_t list_levels(struct bo_axis axis, size_t i, const double *best, const double *const *rivals,
                          size_t count, unsigned *levels)
{
    uint32_t visited = 1U << bo_level(axis, best[i]);
    for (size_t r = 0; r < count && r < axis.levels && (size_t)__builtin_popcount(visited) < MOST_LEVELS; r++)
        visited |= 1U << bo_level(axis, rivals[r][i]);
    size_t listed = 0;
    for (unsigned level = 0; level < axis.levels; level++)
        if (visited >> level & 1)
            levels[listed++] = level;
    return listed;
}

bool bo_tour(const struct bo_space *space, const double *const *rivals, size_t count, gsl_rng *rng,
             double *points)
{
    if (!space->discrete)
        return false;
    size_t n = space->parameters, first = gsl_rng_uniform_int(rng, n), toured = 0;
    bool limited = false;
    for (size_t step = 0; step < n && toured < MOST_CATEGORIES; step++) {
        size_t i = (first + step) % n;
        struct bo_axis axis = space->axes[i];
        unsigned levels[BO_MAX_CHOICES];
        size_t listed = axis.kind == BO_CATEGORY ? list_levels(axis, i, points, rivals, count, levels) : 0;
        if (listed < 2)
            continue;
        /* The tour begins anywhere and wraps round, so that two categories do not change together. */
        size_t shift = gsl_rng_uniform_int(rng, BO_TICKS);
        for (size_t k = 0; k < BO_TICKS; k++)
            points[k * n + i] = bo_centre(axis, levels[(k + shift) % BO_TICKS * listed / BO_TICKS]);
        limited |= bo_limited(space, i);
        toured++;
    }
    return limited;
}

static bool skips_levels(const struct bo_space *space, const double *points)
{
    size_t n = space->parameters;
    for (size_t k = n; space->discrete && k < BO_TICKS * n; k++) {
        struct bo_axis axis = space->axes[k % n];
        if (axis.kind == BO_CATEGORY && fabs(points[k] - points[k - n]) * axis.levels > 1.5)
            return true;
    }
    return false;
}

void bo_tour_slider(const struct bo_space *space, const double *points, struct bo_task *slider)
{
    size_t n = space->parameters, finer = skips_levels(space, points) ? FINER : 1;
    *slider = (struct bo_task){BO_SLIDER, (BO_TICKS - 1) * finer + 1, .points = slider->points};
    for (size_t p = 0; p < slider->count; p++) {
        const double *from = points + p / finer * n, *nearest = points + (p + finer / 2) / finer * n;
        double share = (double)(p % finer) / finer;
        for (size_t i = 0; i < n; i++) {
            bool jumps = space->axes[i].kind == BO_CATEGORY && space->axes[i].levels > 2;
            slider->points[p * n + i] =
                jumps || !share ? nearest[i] : from[i] + share * (from[n + i] - from[i]);
        }
    }
}
