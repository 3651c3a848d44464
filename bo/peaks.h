/* A few peaks, each with a place, a height and a shape of its own. Peak k has the level
 *
 *   s_k = log_height_k - |root_k (z - centre_k)|^2,
 *
 * and together they rise to (sum of exp(sharpness s_k))^(1 / sharpness): the sum of their bells at a
 * sharpness of 1, and the highest of them as it grows. Each peak's part of that is a feature, and so is its
 * part times each z_i - centre_i, by which a fit can move it. */
#ifndef BO_PEAKS_H
#define BO_PEAKS_H

#include <stddef.h>

enum {
    BO_MAX_PEAKS = 4,
    BO_PEAK_AXES = 12, /* the most parameters of a basis with peaks */
    BO_MAX_PEAK_TERMS = BO_MAX_PEAKS * (1 + BO_PEAK_AXES),
};

struct bo_peak {
    double log_height, centre[BO_PEAK_AXES];
    double root[BO_PEAK_AXES][BO_PEAK_AXES]; /* symmetric */
};

struct bo_peaks {
    size_t count, parameters;
    double sharpness;
    struct bo_peak each[BO_MAX_PEAKS];
};

/* A design as the peaks see it. */
struct bo_bearings {
    double height, log_height; /* of them all */
    struct bo_bearing {
        double offset[BO_PEAK_AXES], stretched[BO_PEAK_AXES]; /* z - centre, and the root times that */
        double level, share;
    } each[BO_MAX_PEAKS];
};

void bo_peaks_locate(const struct bo_peaks *peaks, const double *z, struct bo_bearings *bearings);

/* The derivative of peak k's level by z_i. */
double bo_peak_slope(const struct bo_peaks *peaks, const struct bo_bearings *bearings, size_t k, size_t i);

/* Each writes count x (1 + parameters) values: the features, or their derivatives by z_i. */
void bo_peaks_features(const struct bo_peaks *peaks, const struct bo_bearings *bearings, double *features);
void bo_peaks_slopes(const struct bo_peaks *peaks, const struct bo_bearings *bearings, size_t i,
                     double *slopes);

#endif
