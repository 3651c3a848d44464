/* The designs that a study allows: the unit cube, with discrete coordinates at their bins' centres, cut by
 * linear limits. */
#ifndef BO_SPACE_H
#define BO_SPACE_H

#include "bo.h"

/* Only the used part of `limits` is ever saved or read, so it comes last. */
struct bo_space {
    uint32_t parameters;
    uint32_t discrete; /* how many parameters are not real */
    uint32_t constraints;
    struct bo_axis axes[BO_MAX_PARAMETERS];                      /* a real has no levels */
    double limits[BO_MAX_CONSTRAINTS * (BO_MAX_PARAMETERS + 1)]; /* as in bo_settings, with unit normals */
};

/* A part of the cube, as locks make. Along a discrete axis it runs from one centre to another. */
struct bo_box {
    double lower[BO_MAX_PARAMETERS], upper[BO_MAX_PARAMETERS];
};

/* Returns BO_EINVAL for axes or limits beyond what bo.h allows. */
enum bo_status bo_space_init(struct bo_space *space, const struct bo_settings *settings);
bool bo_space_valid(const struct bo_space *space);

bool bo_same_axes(const struct bo_space *a, const struct bo_space *b);

/* A limit's coefficients, followed by its bound. */
static inline const double *bo_limit(const struct bo_space *space, size_t c)
{
    return space->limits + c * (space->parameters + 1);
}

/* Whether any limit names parameter i. */
bool bo_limited(const struct bo_space *space, size_t i);

static inline unsigned bo_level(struct bo_axis axis, double value)
{
    double place = value * axis.levels;
    return place < axis.levels ? (unsigned)place : axis.levels - 1;
}

static inline double bo_centre(struct bo_axis axis, unsigned level)
{
    return (level + 0.5) / axis.levels;
}

static inline double bo_snapped(struct bo_axis axis, double value)
{
    return axis.levels ? bo_centre(axis, bo_level(axis, value)) : value;
}

void bo_snap(const struct bo_space *space, double *design);

/* The design snapped: in `room`, if that changes it. */
const double *bo_shown(const struct bo_space *space, const double *design, double *room);

/* The distance between two snapped designs, in which all levels of a category lie equally far apart. */
double bo_separation(const struct bo_space *space, const double *a, const double *b);

/* Write the box between `lower` and `upper`, which are in the cube, or both NULL for all of it. */
void bo_box_init(struct bo_box *box, const struct bo_space *space, const double *lower, const double *upper);

/* Narrow the box to the design's levels of one kind of parameter. Returns whether there are any. */
bool bo_box_hold(struct bo_box *box, const struct bo_space *space, enum bo_kind kind, const double *design);

/* Move to the nearest allowed design in the box; with limits on discrete parameters, to a near one. Returns
 * false, leaving the design alone, if none is found. */
bool bo_allow(const struct bo_space *space, const struct bo_box *box, double *design);

/* Write an allowed design in the box, about uniformly at random. `known` is any such design. */
void bo_random_design(const struct bo_space *space, const struct bo_box *box, const double *known,
                      gsl_rng *rng, double *design);

/* The same, but not `known` itself: if the box holds no other, one from beyond it. */
void bo_other_design(const struct bo_space *space, const struct bo_box *box, const double *known,
                     gsl_rng *rng, double *design);

#endif
