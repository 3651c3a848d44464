/* The Laplace approximation: climb to the mode of the weights, and take the curvature there. */
#ifndef BO_SOLVER_H
#define BO_SOLVER_H

#include "model.h"

/* Fit `posterior`, starting from its weights; a failure leaves it half fitted. Writes a verdict on
 * each worker, unless `verdicts` is NULL. */
enum bo_status bo_solve(struct bo_posterior *posterior, const struct bo_observations *observations,
                        struct bo_verdict *verdicts);

/* Likewise, under a normal prior with this mean and precision (terms x terms) in place of the posterior's
 * own. Writes the log posterior at the mode: the log likelihood, less half the squared distance from the
 * mean. */
enum bo_status bo_solve_under(struct bo_posterior *posterior, const double *mean, const double *precision,
                              const struct bo_observations *observations, double *value);

#endif
