/* The prior: independent normal weights, whose means make a hill around the start. */
#ifndef BO_PRIOR_H
#define BO_PRIOR_H

#include "basis.h"

/* Scales are the logarithms of factors on the default prior, so all zeros give that. A vector of them holds
 * one for each of these kinds, then the relevance of each parameter, then one for each term alone. The link's
 * prior is fixed. */
enum bo_scale_kind {
    BO_SCALE_POWERS, /* one for each degree */
    BO_SCALE_SHARED = BO_SCALE_POWERS + BO_MAX_DEGREE,
    BO_SCALE_PRODUCTS,
    BO_SCALE_CHOICES,
    BO_SCALE_PEAKS,
    BO_SCALE_WAVES,
    BO_SCALE_HILL, /* the steepness of the prior mean */
    BO_SCALE_KINDS,
};

enum {
    BO_MAX_SCALES = BO_SCALE_KINDS + BO_MAX_PARAMETERS + BO_MAX_TERMS
};

struct bo_prior {
    double mean[BO_MAX_TERMS], sd[BO_MAX_TERMS];
};

/* The shape of a study's basis until scales are learned, from valid settings. */
struct bo_shape bo_prior_shape(const struct bo_settings *settings);

/* Give a shape those first terms again. */
void bo_prior_narrow(struct bo_shape *shape);

/* The scales with which a method begins. */
const double *bo_prior_scales(enum bo_method method);

/* The default hill falls by this times z^2 along each parameter. */
double bo_prior_steepness(size_t parameters);

size_t bo_scale_count(const struct bo_basis *basis);

void bo_prior_init(struct bo_prior *prior, const struct bo_basis *basis, const double *scales);

/* The chain rule through bo_prior_init: add to `by_scales` a function's derivatives by the scales, given
 * those by each weight's mean and log standard deviation. */
void bo_prior_chain(const struct bo_prior *prior, const struct bo_basis *basis, const double *by_mean,
                    const double *by_log_sd, double *by_scales);

/* The log density of the scales under their own prior, up to a constant. Writes its gradient. */
double bo_scales_log_prior(const struct bo_basis *basis, const double *scales, double *gradient);

#endif
