/* Categories along an adaptive slider. It tours the levels that may be best, giving each a stretch, so that
 * one answer chooses among them and tells of the other parameters too. */
#ifndef BO_TOUR_H
#define BO_TOUR_H

#include "observations.h"
#include "space.h"

/* Let BO_TICKS points, which have the best design's levels, also visit those of the first few rival designs.
 * Returns whether a level changed that a limit names. */
bool bo_tour(const struct bo_space *space, const double *const *rivals, size_t count, gsl_rng *rng,
             double *points);

/* Make a slider of BO_TICKS points. */
void bo_tour_slider(const struct bo_space *space, const double *points, struct bo_task *slider);

#endif
