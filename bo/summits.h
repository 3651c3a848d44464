/* The search for a map's peaks. */
#ifndef BO_SUMMITS_H
#define BO_SUMMITS_H

#include "model.h"

/* Write the peaks of the likeliest relief found, or none unless its log evidence exceeds `least`. `fit` tells
 * where to look. A study too large for the search gets none. */
enum bo_status bo_find_peaks(const struct bo_posterior *fit, const struct bo_observations *observations,
                             double least, struct bo_peaks *peaks);

#endif
