/* Each method's way of choosing a task. */
#ifndef BO_ACQUISITION_H
#define BO_ACQUISITION_H

#include "model.h"

/* Make a task of two designs, with sides drawn at random. */
void bo_make_pair(const double *a, const double *b, size_t parameters, gsl_rng *rng, struct bo_task *task);

/* Both write all of a task but its start, and leave it alone on failure. Unless it `may_slide`, the
 * task is a pair. */
enum bo_status bo_adaptive_task(const struct bo_model *model, bool may_slide, gsl_rng *rng,
                                struct bo_task *task);
enum bo_status bo_classic_task(const struct bo_model *model, gsl_rng *rng, struct bo_task *task);

/* After a fit, note the latest closed round. If rounds are all that was observed, also set the best design
 * as the classic method does, and return true. */
bool bo_classic_review(struct bo_model *model, const struct bo_observations *observations);

/* The expected improvement of merit on that of the best design, as a bo_function of a model. */
double bo_expected_improvement(unsigned size, const double *design, double *gradient, void *model);

#endif
