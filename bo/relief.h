/* A relief is a small model of goodness: a few peaks on a gentle ground of powers and choices. Unlike the
 * weights of a basis, its peaks' places and shapes are fitted too. */
#ifndef BO_RELIEF_H
#define BO_RELIEF_H

#include "model.h"

struct bo_relief;

/* Borrows the observations. The shape has at most BO_PEAK_AXES parameters. It begins with no peak. */
struct bo_relief *bo_relief_alloc(const struct bo_shape *shape, const struct bo_observations *observations);
void bo_relief_free(struct bo_relief *relief);

/* Add a peak at this z, and fit everything. Writes the peaks and the log evidence. */
enum bo_status bo_relief_grow(struct bo_relief *relief, const double *z, struct bo_peaks *peaks,
                              double *evidence);

/* From the last fit: how much the answers ask for a rise around this z, in standard deviations. */
double bo_relief_demand(const struct bo_relief *relief, const double *z);

/* The z of one of the observations' rows. */
const double *bo_relief_place(const struct bo_relief *relief, size_t row);

#endif
