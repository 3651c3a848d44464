/* The path of an adaptive slider. */
#ifndef BO_ARC_H
#define BO_ARC_H

#include "observations.h"
#include "space.h"

enum {
    BO_ARC_HEADINGS = 4,
    BO_ARC_STEPS = 32,
};

/* Write BO_TICKS points around an allowed centre, in the directions of other designs, and confined to the
 * space. Categories stay as at the centre. `turn`, from -pi to pi, is where along the whole ellipse the
 * slider has its middle. With `testing`, the ellipse is larger and passes through the centre.
 * `path` is scratch space for BO_ARC_STEPS + 1 designs. */
void bo_arc(const struct bo_space *space, const double *centre, const double *const toward[BO_ARC_HEADINGS],
            double turn, bool testing, gsl_rng *rng, double *path, double *points);

#endif
