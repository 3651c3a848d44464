/* The evidence for a prior's scales, with the likelihood held at its normal approximation from one fit. */
#ifndef BO_EVIDENCE_H
#define BO_EVIDENCE_H

#include "model.h"

struct bo_evidence;

/* Borrows the fitted posterior. */
struct bo_evidence *bo_evidence_alloc(const struct bo_posterior *posterior);
void bo_evidence_free(struct bo_evidence *evidence);

/* The log posterior of the scales, up to a constant, as a bo_function of an evidence. */
double bo_evidence_value(unsigned size, const double *scales, double *gradient, void *evidence);

#endif
