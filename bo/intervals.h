/* How far the advice doubts the posterior. */
#ifndef BO_INTERVALS_H
#define BO_INTERVALS_H

/* Real goodness has shapes that the features lack, so the posterior's standard deviations are multiplied by
 * this wherever advice comes from its draws. */
static const double BO_WIDENING = 1.2;

#endif
