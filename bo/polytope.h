/* The geometry of a space's limits, with every parameter taken as real. */
#ifndef BO_POLYTOPE_H
#define BO_POLYTOPE_H

#include "space.h"

/* How far a design may lie beyond a limit. Rounding needs some, as when two limits make an equation. */
static const double BO_LEEWAY = 1e-11;

/* How far a design lies beyond limit c; negative inside. */
double bo_excess(const struct bo_space *space, size_t c, const double *design);

bool bo_within_limits(const struct bo_space *space, const double *design);

/* Move any point to the nearest one that is in the box and within the limits. Returns false, leaving it
 * alone, if there is none. */
bool bo_project(const struct bo_space *space, const struct bo_box *box, double *point);

#endif
