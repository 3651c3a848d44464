/* The evidence for a prior, with the likelihood held at its normal approximation from one fit. */
#ifndef BO_EVIDENCE_H
#define BO_EVIDENCE_H

#include "model.h"

/* The Laplace log evidence of a fit, comparable between bases, with the log prior of its scales. */
enum bo_status bo_evidence_of_fit(const struct bo_posterior *fit, const struct bo_observations *observations,
                                  double *value);

struct bo_evidence;

/* Borrows the fitted posterior. */
struct bo_evidence *bo_evidence_alloc(const struct bo_posterior *posterior);
void bo_evidence_free(struct bo_evidence *evidence);

/* The log posterior of the scales, up to a constant, as a bo_function of an evidence. */
double bo_evidence_value(unsigned size, const double *scales, double *gradient, void *evidence);

/* The log evidence for any prior, up to a constant, or minus infinity. Writes the basis.link weights of the
 * mode under that prior, unless it fails. */
double bo_evidence_mode(struct bo_evidence *evidence, const struct bo_prior *prior, double *weights);

/* The same evidence. It is quadratic in how far the mean is
 * shifted along each of `count` rows of basis.link weights: write its gradient by those distances, and the
 * lower triangle of minus its Hessian. `scratch` is the size of `shifts`. */
double bo_evidence_shift(struct bo_evidence *evidence, const struct bo_prior *prior, size_t count,
                         const double *shifts, double *scratch, double *slope, double *curvature);

#endif
