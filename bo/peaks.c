#include "peaks.h"

#include "numeric.h"

/* Zero where it no longer matters, since subnormal numbers are slow. */
static double fading(double logarithm)
{
    return logarithm < -18 ? 0 : exp(logarithm);
}

static void take_bearing(const struct bo_peak *peak, size_t n, const double *z, struct bo_bearing *bearing)
{
    double stretched[BO_PEAK_AXES] = {0}, level = peak->height;
    for (size_t j = 0; j < n; j++) {
        double offset = bearing->offset[j] = z[j] - peak->centre[j];
#pragma omp simd
        for (size_t i = 0; i < BO_PEAK_AXES; i++)
            stretched[i] += peak->root[j][i] * offset;
    }
    for (size_t i = 0; i < n; i++)
        level -= bo_square(bearing->stretched[i] = stretched[i]);
    bearing->level = level;
}

void bo_peaks_locate(const struct bo_peaks *peaks, const double *z, struct bo_bearings *bearings)
{
    double top = -INFINITY, sum = 0;
    for (size_t k = 0; k < peaks->count; k++) {
        take_bearing(&peaks->each[k], peaks->parameters, z, &bearings->each[k]);
        top = bearings->each[k].level > top ? bearings->each[k].level : top;
    }
    for (size_t k = 0; k < peaks->count; k++)
        sum += bearings->each[k].share = fading((bearings->each[k].level - top) / peaks->softness);
    for (size_t k = 0; k < peaks->count; k++)
        bearings->each[k].share /= sum;
    bearings->crest = top + peaks->softness * log(sum);
    bearings->rise = fading(bearings->crest / peaks->depth);
}

double bo_peak_slope(const struct bo_peaks *peaks, const struct bo_bearings *bearings, size_t k, size_t i)
{
    double sum = 0;
    for (size_t j = 0; j < peaks->parameters; j++)
        sum += peaks->each[k].root[i][j] * bearings->each[k].stretched[j];
    return -2 * sum;
}

void bo_peaks_features(const struct bo_peaks *peaks, const struct bo_bearings *bearings, double *features)
{
    *features++ = peaks->depth * (bearings->rise - 1);
    for (size_t k = 0; k < peaks->count; k++) {
        double part = bearings->rise * bearings->each[k].share;
        *features++ = BO_PEAK_LIFT * part;
        for (size_t i = 0; i < peaks->parameters; i++)
            *features++ = BO_PEAK_SHIFT * part * bearings->each[k].offset[i];
    }
}

void bo_peaks_slopes(const struct bo_peaks *peaks, const struct bo_bearings *bearings, size_t i,
                     double *slopes)
{
    double own[BO_MAX_PEAKS], crest = 0;
    for (size_t k = 0; k < peaks->count; k++) {
        own[k] = bo_peak_slope(peaks, bearings, k, i);
        crest += bearings->each[k].share * own[k];
    }
    *slopes++ = bearings->rise * crest;
    for (size_t k = 0; k < peaks->count; k++) {
        double part = bearings->rise * bearings->each[k].share;
        double slope = part * (crest / peaks->depth + (own[k] - crest) / peaks->softness);
        *slopes++ = BO_PEAK_LIFT * slope;
        for (size_t j = 0; j < peaks->parameters; j++)
            *slopes++ = BO_PEAK_SHIFT * (slope * bearings->each[k].offset[j] + (j == i ? part : 0));
    }
}
