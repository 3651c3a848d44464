/* The log posterior of the weights, with its gradient and its Gauss-Newton precision. */
#ifndef BO_OBJECTIVE_H
#define BO_OBJECTIVE_H

#include "prior.h"
#include "workers.h"

struct bo_objective;

/* Borrows all its arguments. */
struct bo_objective *bo_objective_alloc(const struct bo_basis *basis, const struct bo_prior *prior,
                                        const struct bo_observations *observations,
                                        struct bo_workers *workers);
void bo_objective_free(struct bo_objective *objective);

/* Add a symmetric matrix (terms x terms), which is borrowed, to the precision of the prior. */
void bo_objective_couple(struct bo_objective *objective, const double *precision);

/* The log posterior, up to a constant. It judges the workers anew. */
double bo_objective_value(struct bo_objective *objective, const double *weights);

/* Derivatives at the weights last given to bo_objective_value. `precision` may be NULL, which is much
 * quicker; otherwise its lower triangle (of terms x terms) is written. */
void bo_objective_derivatives(struct bo_objective *objective, double *gradient, double *precision);

#endif
