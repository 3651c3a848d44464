/* What an adaptive task should tell of, and how much it is expected to. The aims are the slopes of merit at
 * the best design, and the leads of other levels of its categories and switches. A task's worth is the fall
 * in their variance. */
#ifndef BO_AIMS_H
#define BO_AIMS_H

#include "model.h"

enum {
    BO_PEAKS = 12
};

struct bo_aims;

/* Borrows the model. The levels worth knowing about are those of BO_PEAKS designs that may be best. */
struct bo_aims *bo_aims_alloc(const struct bo_model *model, const double *peaks);
void bo_aims_free(struct bo_aims *aims);

/* Write the worth of each of BO_PEAKS sliders, of BO_TICKS points each. */
void bo_aims_sliders(struct bo_aims *aims, const double *points, double *worth);

/* Find the worthiest pair among at most 2 BO_PEAKS + 1 designs, and return its worth. */
double bo_aims_pair(struct bo_aims *aims, const double *designs, size_t count, size_t pair[2]);

/* The fall in some quantities' total variance from rating a pair whose lead has this mean and variance.
 * `shared` is the sum of its squared covariances with them. */
double bo_pair_worth(double lead, double variance, double shared);

#endif
