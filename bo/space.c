#include "space.h"

#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_randist.h>

#include "numeric.h"
#include "polytope.h"

static const size_t MOST_BRANCHES = 2000; /* the search for whole numbers is exponential at worst */
static const double LEAST_ROOM = 1e-4;    /* along a real parameter */
static const double LEVELS_APART = 0.4;   /* about as far as two random values of a real */
static const size_t MIXING_SWEEPS = 6;
static const size_t MOST_DRAWS = 20;

static bool valid_axis(struct bo_axis axis)
{
    if (axis.kind == BO_REAL)
        return axis.levels == 0;
    return axis.levels >= 2 &&
           (axis.kind == BO_INTEGER || (axis.kind == BO_CATEGORY && axis.levels <= BO_MAX_CHOICES));
}

bool bo_space_valid(const struct bo_space *space)
{
    size_t n = space->parameters, choices = 0;
    if (n < 1 || n > BO_MAX_PARAMETERS || space->constraints > BO_MAX_CONSTRAINTS)
        return false;
    for (size_t i = 0; i < n; i++) {
        struct bo_axis axis = space->axes[i];
        if (!valid_axis(axis) || (axis.kind == BO_CATEGORY && axis.levels > 2 && bo_limited(space, i)))
            return false;
        choices += axis.kind == BO_CATEGORY ? axis.levels : 0;
    }
    for (size_t k = 0; k < space->constraints * (n + 1); k++)
        if (!isfinite(space->limits[k]))
            return false;
    return choices <= BO_MAX_ALL_CHOICES;
}

enum bo_status bo_space_init(struct bo_space *space, const struct bo_settings *settings)
{
    size_t n = settings->parameters;
    if (n > BO_MAX_PARAMETERS || settings->constraints > BO_MAX_CONSTRAINTS ||
        (settings->constraints && !settings->limits))
        return BO_EINVAL;
    memset(space, 0, offsetof(struct bo_space, limits));
    space->parameters = n;
    space->constraints = settings->constraints;
    for (size_t i = 0; settings->axes && i < n; i++)
        if (settings->axes[i].kind != BO_REAL) {
            space->axes[i] = settings->axes[i];
            space->discrete++;
        }
    for (size_t c = 0; c < space->constraints; c++) {
        const double *given = settings->limits + c * (n + 1);
        double length = cblas_dnrm2(n, given, 1);
        for (size_t i = 0; i <= n; i++)
            space->limits[c * (n + 1) + i] = length > 0 ? given[i] / length : given[i];
    }
    return bo_space_valid(space) ? BO_OK : BO_EINVAL;
}

bool bo_same_axes(const struct bo_space *a, const struct bo_space *b)
{
    return a->parameters == b->parameters && !memcmp(a->axes, b->axes, a->parameters * sizeof *a->axes);
}

bool bo_has_categories(const struct bo_space *space)
{
    for (size_t i = 0; space->discrete && i < space->parameters; i++)
        if (space->axes[i].kind == BO_CATEGORY)
            return true;
    return false;
}

bool bo_limited(const struct bo_space *space, size_t i)
{
    for (size_t c = 0; c < space->constraints; c++)
        if (bo_limit(space, c)[i] != 0)
            return true;
    return false;
}

void bo_snap(const struct bo_space *space, double *design)
{
    for (size_t i = 0; space->discrete && i < space->parameters; i++)
        design[i] = bo_snapped(space->axes[i], design[i]);
}

const double *bo_shown(const struct bo_space *space, const double *design, double *room)
{
    if (!space->discrete)
        return design;
    bo_snap(space, memcpy(room, design, space->parameters * sizeof *design));
    return room;
}

double bo_separation(const struct bo_space *space, const double *a, const double *b)
{
    double sum = 0;
    for (size_t i = 0; i < space->parameters; i++)
        sum += bo_square(space->axes[i].kind == BO_CATEGORY ? LEVELS_APART * (a[i] != b[i]) : a[i] - b[i]);
    return sqrt(sum);
}

void bo_box_init(struct bo_box *box, const struct bo_space *space, const double *lower, const double *upper)
{
    for (size_t i = 0; i < space->parameters; i++) {
        box->lower[i] = bo_snapped(space->axes[i], lower ? lower[i] : 0);
        box->upper[i] = bo_snapped(space->axes[i], upper ? upper[i] : 1);
    }
}

bool bo_box_hold(struct bo_box *box, const struct bo_space *space, enum bo_kind kind, const double *design)
{
    bool any = false;
    for (size_t i = 0; i < space->parameters; i++)
        if (space->axes[i].kind == kind) {
            box->lower[i] = box->upper[i] = design[i];
            any = true;
        }
    return any;
}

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
