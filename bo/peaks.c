#include "peaks.h"

#include "numeric.h"

/* Far from a peak its features are zero from this logarithm down, since subnormal numbers are slow. */
static const double FAINTEST = -18;

static void take_bearing(const struct bo_peak *peak, size_t n, const double *z, struct bo_bearing *bearing)
{
    double stretched[BO_PEAK_AXES] = {0}, level = peak->log_height;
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
    for (size_t k = 0; k < peaks->count; k++) {
        double behind = peaks->sharpness * (bearings->each[k].level - top);
        sum += bearings->each[k].share = behind < FAINTEST ? 0 : exp(behind);
    }
    for (size_t k = 0; k < peaks->count; k++)
        bearings->each[k].share /= sum;
    bearings->log_height = top + log(sum) / peaks->sharpness;
    bearings->height = bearings->log_height < FAINTEST ? 0 : exp(bearings->log_height);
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
    for (size_t k = 0; k < peaks->count; k++) {
        double part = *features++ = bearings->height * bearings->each[k].share;
        for (size_t i = 0; i < peaks->parameters; i++)
            *features++ = part * bearings->each[k].offset[i];
    }
}

void bo_peaks_slopes(const struct bo_peaks *peaks, const struct bo_bearings *bearings, size_t i,
                     double *slopes)
{
    double own[BO_MAX_PEAKS], mean = 0;
    for (size_t k = 0; k < peaks->count; k++) {
        own[k] = bo_peak_slope(peaks, bearings, k, i);
        mean += bearings->each[k].share * own[k];
    }
    for (size_t k = 0; k < peaks->count; k++) {
        double part = bearings->height * bearings->each[k].share;
        double slope = *slopes++ = part * (mean + peaks->sharpness * (own[k] - mean));
        for (size_t j = 0; j < peaks->parameters; j++)
            *slopes++ = slope * bearings->each[k].offset[j] + (j == i ? part : 0);
    }
}
