/* Whether the crowd has shown a preference at all. The designs on an adaptive slider look about equally good
 * to the model, so random answers fit it as well as earnest ones, and narrow the posterior as fast. Foresight
 * tells them apart: it is the log of how much likelier than at random the answers were under the model, each
 * before it was fitted. */
#ifndef BO_FORESIGHT_H
#define BO_FORESIGHT_H

#include "model.h"

/* The model's foresight once it has scored the observations that it has not yet taken in. */
double bo_foresight_after(const struct bo_model *model, const struct bo_observations *observations);

/* Whether foresight is more than random answers would give. */
bool bo_crowd_proven(const struct bo_model *model);

/* Whether the next slider should test the crowd, by running from the best design out to clearly worse ones.
 * `peaks` are those of `count` posterior draws. */
bool bo_test_due(const struct bo_model *model, const double *peaks, size_t count, gsl_rng *rng);

#endif
