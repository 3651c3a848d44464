/* Finding designs that a space allows: near a given one, or at random. */
#include <string.h>

#include <gsl/gsl_randist.h>

#include "numeric.h"
#include "polytope.h"
#include "space.h"

static const size_t MOST_BRANCHES = 2000; /* the search for whole numbers is exponential at worst */
static const double LEAST_ROOM = 1e-4;    /* along a real parameter */
static const size_t MIXING_SWEEPS = 6;
static const size_t MOST_DRAWS = 20;

/* A depth-first search: treat all parameters as real, and while that leaves one between two levels, keep it
 * to the nearer side, or failing that to the other. */
struct branching {
    const struct bo_space *space;
    const double *wanted;
    struct bo_box box;
    size_t branches;
    double design[BO_MAX_PARAMETERS], snapped[BO_MAX_PARAMETERS];
};

static size_t least_settled(const struct branching *search)
{
    size_t found = 0;
    double widest = -1;
    for (size_t i = 0; i < search->space->parameters; i++) {
        double gap = fabs(search->design[i] - search->snapped[i]);
        if (gap > widest && bo_limited(search->space, i)) {
            widest = gap;
            found = i;
        }
    }
    return found;
}

static bool branch(struct branching *search) // NOLINT(misc-no-recursion): MOST_BRANCHES bounds the depth
{
    const struct bo_space *space = search->space;
    memcpy(search->design, search->wanted, space->parameters * sizeof(double));
    if (search->branches++ == MOST_BRANCHES || !bo_project(space, &search->box, search->design))
        return false;
    memcpy(search->snapped, search->design, space->parameters * sizeof(double));
    bo_snap(space, search->snapped);
    if (bo_within_limits(space, search->snapped))
        return true;
    size_t i = least_settled(search);
    unsigned nearest = bo_level(space->axes[i], search->design[i]);
    bool up = search->snapped[i] > search->design[i];
    unsigned below = nearest - up;
    for (size_t side = 0; side < 2 && search->branches < MOST_BRANCHES; side++, up = !up) {
        double *edge = up ? &search->box.lower[i] : &search->box.upper[i], was = *edge;
        *edge = bo_centre(space->axes[i], below + up);
        if (branch(search))
            return true;
        *edge = was;
    }
    return false;
}

bool bo_allow(const struct bo_space *space, const struct bo_box *box, double *design)
{
    struct branching search = {.space = space, .wanted = design, .box = *box};
    if (!branch(&search))
        return false;
    memcpy(design, search.snapped, space->parameters * sizeof *design);
    return true;
}

/* Write another allowed design than this one, if there is any. */
static bool find_other(const struct bo_space *space, const double *design, double *other)
{
    for (size_t i = 0; i < space->parameters; i++)
        for (int side = -1; side <= 1; side += 2) {
            struct bo_axis axis = space->axes[i];
            struct bo_box box;
            double edge = design[i] + side * (axis.levels ? 1.0 / axis.levels : LEAST_ROOM);
            if (!bo_in_cube(&edge, 1))
                continue;
            bo_box_init(&box, space, NULL, NULL);
            (side > 0 ? box.lower : box.upper)[i] = bo_snapped(axis, edge);
            memcpy(other, design, space->parameters * sizeof *other);
            if (bo_allow(space, &box, other))
                return true;
        }
    return false;
}

enum bo_status bo_nearest_allowed(const struct bo_settings *settings, double *design)
{
    struct bo_space space;
    struct bo_box box;
    double moved[BO_MAX_PARAMETERS], other[BO_MAX_PARAMETERS];
    if (bo_space_init(&space, settings) || !bo_in_cube(design, space.parameters))
        return BO_EINVAL;
    bo_box_init(&box, &space, NULL, NULL);
    memcpy(moved, design, space.parameters * sizeof *design);
    bo_snap(&space, moved);
    if (!bo_allow(&space, &box, moved) || !find_other(&space, moved, other))
        return BO_EINVAL;
    memcpy(design, moved, space.parameters * sizeof *design);
    return BO_OK;
}

/* A uniform value from `low` to `high`, which for a discrete axis are centres. */
static double draw_between(struct bo_axis axis, double low, double high, gsl_rng *rng)
{
    double half = axis.levels ? 0.5 / axis.levels : 0;
    return bo_clamp(bo_snapped(axis, gsl_ran_flat(rng, fmax(low - half, 0), high + half)), low, high);
}

/* Draw one coordinate afresh among the values that the others leave it. */
static void redraw(const struct bo_space *space, const struct bo_box *box, size_t i, gsl_rng *rng,
                   double *design)
{
    struct bo_axis axis = space->axes[i];
    double down = design[i] - box->lower[i], up = box->upper[i] - design[i];
    for (size_t c = 0; c < space->constraints; c++) {
        double coefficient = bo_limit(space, c)[i], *reach = coefficient > 0 ? &up : &down;
        if (coefficient != 0)
            *reach = bo_clamp((BO_LEEWAY / 2 - bo_excess(space, c, design)) / fabs(coefficient), 0, *reach);
    }
    if (axis.levels) {
        down = floor(down * axis.levels + 1e-6) / axis.levels;
        up = floor(up * axis.levels + 1e-6) / axis.levels;
    }
    double was = design[i];
    design[i] = bo_clamp(bo_snapped(axis, draw_between(axis, was - down, was + up, rng)), box->lower[i],
                         box->upper[i]);
    if (!bo_within_limits(space, design)) /* by rounding */
        design[i] = was;
}

/* The limits may leave a vanishing share of the box, so a miss is not drawn again. It is moved to their edge,
 * from where Gibbs sampling spreads it inside. */
void bo_random_design(const struct bo_space *space, const struct bo_box *box, const double *known,
                      gsl_rng *rng, double *design)
{
    size_t n = space->parameters;
    for (size_t i = 0; i < n; i++)
        design[i] = draw_between(space->axes[i], box->lower[i], box->upper[i], rng);
    if (bo_within_limits(space, design))
        return;
    if (!bo_allow(space, box, design))
        memcpy(design, known, n * sizeof *design);
    for (size_t step = 0; step < MIXING_SWEEPS * n; step++)
        redraw(space, box, gsl_rng_uniform_int(rng, n), rng, design);
}

void bo_other_design(const struct bo_space *space, const struct bo_box *box, const double *known,
                     gsl_rng *rng, double *design)
{
    for (size_t drawn = 0; drawn < MOST_DRAWS; drawn++) {
        bo_random_design(space, box, known, rng, design);
        if (bo_distance(design, known, space->parameters) > LEAST_ROOM / 2)
            return;
    }
    find_other(space, known, design);
}
