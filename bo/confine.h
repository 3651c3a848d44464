/* What a slider may do in a space. */
#ifndef BO_CONFINE_H
#define BO_CONFINE_H

#include "space.h"

/* Move `count` points so that they have the categories of `known`, an allowed design near them, and so that
 * they stay within the limits through three rounds of blending and snapping: into a slider's points, into the
 * stops that it may be cut down to, and into the designs that are shown. */
void bo_confine(const struct bo_space *space, const double *known, gsl_rng *rng, size_t count,
                double *points);

/* Whether the points, once snapped, are more than one design. */
bool bo_slider_moves(const struct bo_space *space, size_t count, const double *points);

/* Whether there may be designs that no slider can join: a category's levels, or whole numbers tied by limits.
 */
bool bo_needs_pairs(const struct bo_space *space);

#endif
