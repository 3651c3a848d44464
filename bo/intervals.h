/* How far the advice doubts the posterior. */
#ifndef BO_INTERVALS_H
#define BO_INTERVALS_H

#include "model.h"

/* Real goodness has shapes that the features lack, so the posterior's standard deviations are multiplied by
 * this wherever advice comes from its draws. */
static const double BO_WIDENING = 1.2;

/* The error that no number of answers removes from the goodness of each of several designs far apart. */
double bo_misfit_sd(const struct bo_model *model);

#endif
