/* Guesses at who might share a taste that a mixture lacks. Each marks workers of the mixture's panel. */
#ifndef BO_FOUNDERS_H
#define BO_FOUNDERS_H

#include "mixture.h"

/* Those whom no taste explains, though nothing in their conduct is amiss. */
void bo_find_outsiders(const struct bo_mixture *mixture, bool *founders);

/* The smaller side of the question on which those who have one taste disagree most. */
enum bo_status bo_find_faction(const struct bo_mixture *mixture, size_t taste, bool *founders);

#endif
