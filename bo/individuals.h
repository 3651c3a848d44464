/* The level below a taste. No two people agree exactly, so with enough answers the evidence favours cutting
 * any crowd in two, unless each worker may depart a little from their taste. */
#ifndef BO_INDIVIDUALS_H
#define BO_INDIVIDUALS_H

#include "mixture.h"

/* The log evidence of a fitted mixture, with each worker's own departure integrated out at the likeliest
 * spread. */
enum bo_status bo_individual_evidence(const struct bo_mixture *mixture, double *evidence);

#endif
