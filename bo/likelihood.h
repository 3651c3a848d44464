/* How a worker in earnest answers, given the goodness of an observation's designs. */
#ifndef BO_LIKELIHOOD_H
#define BO_LIKELIHOOD_H

#include "observations.h"

enum {
    BO_STYLES = 4,
    BO_MAX_RANK = 5,
};

/* A way of answering in earnest. */
struct bo_style {
    double share;     /* of earnest workers, a priori */
    double precision; /* multiplies goodness */
    double tie, sure; /* the cuts between the ratings 3 and 4, and 4 and 5 */
};

/* The first is the typical one. */
extern const struct bo_style bo_styles[BO_STYLES];

/* Turn log probabilities, of which one at least is finite, into a distribution. Returns the log of their sum.
 */
double bo_normalize(double *logs, size_t count);

/* The probability of the observed answer over that of a uniformly random one. */
double bo_likelihood(const struct bo_observation *observation, const double *goodness,
                     const struct bo_style *style);

/* Derivatives, by the designs' goodness, of a sum of log likelihoods with one weight for each style. */
struct bo_derivatives {
    double gradient[BO_TICKS];
    size_t rank;
    double root[BO_MAX_RANK][BO_TICKS]; /* minus the Hessian is about root' root */
};

/* Leaves the rank 0 unless `curved`. */
void bo_likelihood_derivatives(const struct bo_observation *observation, const double *goodness,
                               const double weights[BO_STYLES], bool curved, struct bo_derivatives *out);

/* What a typical worker's answer is expected to tell: the root of a slider's Fisher information, and the
 * information in a rating about the right design's lead, which is believed to be mean +- sd. */
void bo_choice_information(const double goodness[BO_TICKS], struct bo_derivatives *out);
double bo_rating_information(double mean, double sd);

#endif
