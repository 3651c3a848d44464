/* A few peaks, each with a place, a height and a shape of its own. With share_k the softmax of the levels:
 *
 *   level_k = height_k - |root_k (z - centre_k)|^2
 *   crest   = softness log(sum of exp(level_k / softness)), which is about the highest level
 *   rise    = exp(crest / depth)
 *
 * The first feature is depth (rise - 1): it follows the crest near the top, and flattens out `depth` below.
 * Each peak then has BO_PEAK_LIFT rise share_k, by which a fit can raise it, and for each parameter
 * BO_PEAK_SHIFT rise share_k (z_i - centre_k,i), by which a fit can move it. */
#ifndef BO_PEAKS_H
#define BO_PEAKS_H

#include <stddef.h>

enum {
    BO_MAX_PEAKS = 4,
    BO_PEAK_AXES = 12, /* the most parameters of a basis with peaks */
    BO_MAX_PEAK_TERMS = 1 + BO_MAX_PEAKS * (1 + BO_PEAK_AXES),
};

/* They give all these features weights of about one size, and so one prior. */
static const double BO_PEAK_LIFT = 1.5, BO_PEAK_SHIFT = 6;

struct bo_peak {
    double height, centre[BO_PEAK_AXES];
    double root[BO_PEAK_AXES][BO_PEAK_AXES]; /* symmetric */
};

struct bo_peaks {
    size_t count, parameters;
    double depth, softness;
    struct bo_peak each[BO_MAX_PEAKS];
};

static inline size_t bo_peaks_terms(const struct bo_peaks *peaks)
{
    return peaks->count ? 1 + peaks->count * (1 + peaks->parameters) : 0;
}

/* A design as the peaks see it. */
struct bo_bearings {
    double crest, rise;
    struct bo_bearing {
        double offset[BO_PEAK_AXES], stretched[BO_PEAK_AXES]; /* z - centre, and the root times that */
        double level, share;
    } each[BO_MAX_PEAKS];
};

/* There must be a peak. */
void bo_peaks_locate(const struct bo_peaks *peaks, const double *z, struct bo_bearings *bearings);

/* The derivative of peak k's level by z_i. */
double bo_peak_slope(const struct bo_peaks *peaks, const struct bo_bearings *bearings, size_t k, size_t i);

/* Write the features, or their derivatives by z_i. */
void bo_peaks_features(const struct bo_peaks *peaks, const struct bo_bearings *bearings, double *features);
void bo_peaks_slopes(const struct bo_peaks *peaks, const struct bo_bearings *bearings, size_t i,
                     double *slopes);

#endif
