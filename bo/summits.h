/* The search for a map's peaks. */
#ifndef BO_SUMMITS_H
#define BO_SUMMITS_H

#include "model.h"

/* Write the peaks of the relief with the highest log evidence, and that evidence. `fit` tells where to look.
 * A study too large for the search gets no peaks. */
enum bo_status bo_find_peaks(const struct bo_posterior *fit, const struct bo_observations *observations,
                             struct bo_peaks *peaks, double *evidence);

#endif
