/* How a worker in earnest answers, given the goodness of an observation's designs. A worker's `precision`
 * multiplies goodness. */
#ifndef BO_LIKELIHOOD_H
#define BO_LIKELIHOOD_H

#include "observations.h"

enum {
    BO_PRECISIONS = 3,
    BO_MAX_RANK = 3,
};

extern const double bo_precisions[BO_PRECISIONS];

/* The probability of the observed answer over that of a uniformly random one. */
double bo_likelihood(const struct bo_observation *observation, const double *goodness, double precision);

/* Derivatives, by the designs' goodness, of a sum of log likelihoods with one weight for each precision. */
struct bo_derivatives {
    double gradient[BO_TICKS];
    size_t rank;
    double root[BO_MAX_RANK][BO_TICKS]; /* minus the Hessian is about root' root */
};

/* Leaves the rank 0 unless `curved`. */
void bo_likelihood_derivatives(const struct bo_observation *observation, const double *goodness,
                               const double weights[BO_PRECISIONS], bool curved, struct bo_derivatives *out);

/* What a typical worker's answer is expected to tell: the root of a slider's Fisher information, and the
 * information in a rating about the right design's lead, which is believed to be mean +- sd. */
void bo_choice_information(const double goodness[BO_TICKS], struct bo_derivatives *out);
double bo_rating_information(double mean, double sd);

#endif
