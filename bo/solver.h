/* The Laplace approximation: climb to the mode of the weights, and take the curvature there. */
#ifndef BO_SOLVER_H
#define BO_SOLVER_H

#include "model.h"

/* Fit `posterior`, starting from its weights; a failure leaves it half fitted. Writes a verdict on
 * each worker, unless `verdicts` is NULL. */
enum bo_status bo_solve(struct bo_posterior *posterior, const struct bo_observations *observations,
                        struct bo_verdict *verdicts);

#endif
