/* Limits are convex, but snapping is not: between two allowed designs may lie one that rounds to a forbidden
 * one. So the points are put within stricter limits. A fine integer costs a limit half a level for each snap.
 * For a coarse one that would close off too much, so it is given a range of levels, and each limit must hold
 * at the worst of them. */
#include "confine.h"

#include <string.h>

#include <gsl/gsl_randist.h>

#include "numeric.h"
#include "polytope.h"

static const double SNAPS = 3;

/* From how many levels on an integer is fine. Each way reaches designs that the other can't, so one of these
 * is drawn for each slider. */
static const unsigned FINE[] = {8, 64};

struct fence {
    const struct bo_space *space;
    const double *known;
    unsigned fine;
    struct bo_box box;
    struct bo_space strict;
};

/* Make the stricter limits for the box, and say whether anything is left. */
static bool tighten(struct fence *fence)
{
    const struct bo_space *space = fence->space;
    const struct bo_box *box = &fence->box;
    size_t n = space->parameters;
    memcpy(&fence->strict, space, (const char *)bo_limit(space, space->constraints) - (const char *)space);
    for (size_t c = 0; c < space->constraints; c++) {
        double *limit = fence->strict.limits + c * (n + 1);
        for (size_t i = 0; i < n; i++) {
            unsigned levels = space->axes[i].levels;
            if (levels >= fence->fine && box->lower[i] < box->upper[i]) {
                limit[n] -= fabs(limit[i]) * SNAPS * 0.5 / levels;
            } else if (levels) {
                limit[n] -= limit[i] * (limit[i] > 0 ? box->upper[i] : box->lower[i]);
                limit[i] = 0;
            }
        }
    }
    double design[BO_MAX_PARAMETERS];
    memcpy(design, fence->known, n * sizeof *design);
    return bo_project(&fence->strict, box, design);
}

/* Move one edge of the box toward a level, as far as leaves something. */
static void push(struct fence *fence, struct bo_axis axis, double *edge, double wanted)
{
    double was = *edge;
    long from = bo_level(axis, was);
    for (long reach = (long)bo_level(axis, wanted) - from; reach; reach /= 2) {
        *edge = bo_centre(axis, from + reach);
        if (tighten(fence))
            return;
    }
    *edge = was;
}

/* Integers begin held at the known design, and are let go in random order, since freeing one may
 * leave no room for the next. */
static void open_up(struct fence *fence, gsl_rng *rng, size_t count, const double *points)
{
    const struct bo_space *space = fence->space;
    size_t n = space->parameters, held[BO_MAX_PARAMETERS], holds = 0;
    for (size_t i = 0; i < n; i++)
        if (space->axes[i].kind == BO_INTEGER && bo_limited(space, i)) {
            fence->box.lower[i] = fence->box.upper[i] = fence->known[i];
            held[holds++] = i;
        }
    if (!holds)
        return;
    fence->fine = FINE[gsl_rng_uniform_int(rng, BO_COUNT(FINE))];
    gsl_ran_shuffle(rng, held, holds, sizeof *held);
    for (size_t h = 0; h < holds; h++) {
        size_t i = held[h];
        double low = fence->known[i], high = low;
        for (size_t p = 0; p < count; p++) {
            low = fmin(low, points[p * n + i]);
            high = fmax(high, points[p * n + i]);
        }
        push(fence, space->axes[i], &fence->box.lower[i], fmax(low, 0));
        push(fence, space->axes[i], &fence->box.upper[i], fmin(high, 1));
    }
}

void bo_confine(const struct bo_space *space, const double *known, gsl_rng *rng, size_t count, double *points)
{
    size_t n = space->parameters;
    struct fence fence;
    fence.space = space;
    fence.known = known;
    fence.fine = FINE[0];
    bo_box_init(&fence.box, space, NULL, NULL);
    bo_box_hold(&fence.box, space, BO_CATEGORY, known);
    open_up(&fence, rng, count, points);
    bool fits = tighten(&fence);
    for (size_t p = 0; fits && p < count; p++)
        fits = bo_project(&fence.strict, &fence.box, points + p * n);
    for (size_t p = 0; !fits && p < count; p++) /* only rounding, in a sliver of a space, leads here */
        memcpy(points + p * n, known, n * sizeof *points);
}

bool bo_slider_moves(const struct bo_space *space, size_t count, const double *points)
{
    size_t n = space->parameters;
    for (size_t p = 1; p < count; p++)
        for (size_t i = 0; i < n; i++)
            if (fabs(bo_snapped(space->axes[i], points[p * n + i]) - bo_snapped(space->axes[i], points[i])) >
                1e-7)
                return true;
    return false;
}

bool bo_needs_pairs(const struct bo_space *space)
{
    for (size_t i = 0; i < space->parameters; i++)
        if (space->axes[i].kind == BO_CATEGORY || (space->axes[i].levels && bo_limited(space, i)))
            return true;
    return false;
}
