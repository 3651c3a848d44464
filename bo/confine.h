/* Keeping a slider within the limits. */
#ifndef BO_CONFINE_H
#define BO_CONFINE_H

#include "space.h"

/* Move `count` points so that every blend of them lies in the cube and, once snapped, within the limits. That
 * covers the slider through them, and any straight line between two of its designs. `known` is an allowed
 * design near them. */
void bo_confine(const struct bo_space *space, const double *known, gsl_rng *rng, size_t count,
                double *points);

/* Whether the points, once snapped, are more than one design. */
bool bo_slider_moves(const struct bo_space *space, size_t count, const double *points);

#endif
