#include "relief.h"

#include <string.h>

#include <gsl/gsl_cblas.h>

#include "numeric.h"

/* In units of goodness. */
static const double SOFTNESS = 1.5;
static const double DEPTH = 10;
static const double LOG_DEPTH_SD = 0.7;
static const double HEIGHT = -1, HEIGHT_SD = 2.5; /* of a later peak; the first one's is 0 */
static const double FIRST_RISE = 2;               /* of a new peak above what was there */
static const double STEEPNESS = 100;              /* of a peak, summed over the parameters */
static const double FEWEST_PARAMETERS = 4;        /* that share it */

static const double CENTRE_SD = 0.25;
static const double GROUND_SD = 0.2; /* as a share of the default prior's */

/* As shares of the narrowness. */
static const double FIRST_WIDTH_SD = 0.3;
static const double SLANT_SD = 0.05;
static const double WIDTH_SD = 0.1;
static const double TURN_SD = 0.03;

static void add_unknown(struct bo_relief *relief, double mean, double sd, enum bo_family family)
{
    size_t k = relief->size++;
    relief->unknowns[k] = relief->mean[k] = mean;
    relief->sd[k] = sd;
    relief->family[k] = family;
}

void bo_relief_init(struct bo_relief *relief, const struct bo_basis *basis)
{
    struct bo_prior usual;
    bo_prior_init(&usual, basis, (const double[BO_MAX_SCALES]){0});
    *relief = (struct bo_relief){.ground = basis->peaks,
                                 .peaks = {.parameters = basis->shape.parameters, .softness = SOFTNESS}};
    for (size_t f = 0; f <= BO_FAMILIES; f++)
        relief->spread[f] = 1;
    for (size_t i = 0; i < basis->shape.parameters; i++)
        relief->middle[i] = 0.5 - basis->shape.start[i];
    for (size_t k = 0; k < basis->choices; k++)
        add_unknown(relief, 0, GROUND_SD * usual.sd[k], BO_FAMILY_GROUND);
    for (size_t k = basis->choices; k < relief->ground; k++)
        add_unknown(relief, 0, usual.sd[k], BO_FAMILIES);
    add_unknown(relief, log(DEPTH), LOG_DEPTH_SD, BO_FAMILIES);
}

static size_t unknowns_per_peak(const struct bo_relief *relief)
{
    size_t n = relief->peaks.parameters;
    return 1 + n + n * (n + 1) / 2;
}

size_t bo_relief_most_unknowns(const struct bo_relief *relief)
{
    return relief->ground + 1 + BO_MAX_PEAKS * unknowns_per_peak(relief);
}

double bo_relief_narrowness(size_t parameters)
{
    return sqrt(STEEPNESS / fmax(parameters, FEWEST_PARAMETERS));
}

/* A row of features begins with z. */
static void locate(const struct bo_peaks *peaks, const float *design, struct bo_bearings *bearings)
{
    double z[BO_PEAK_AXES];
    for (size_t i = 0; i < peaks->parameters; i++)
        z[i] = design[i];
    bo_peaks_locate(peaks, z, bearings);
}

static void add_root(struct bo_relief *relief, bool first)
{
    double narrowness = bo_relief_narrowness(relief->peaks.parameters);
    for (size_t i = 0; i < relief->peaks.parameters; i++) {
        for (size_t j = 0; j < i; j++)
            add_unknown(relief, 0, (first ? SLANT_SD : TURN_SD) * narrowness,
                        first ? BO_FAMILY_SLANTS : BO_FAMILY_TURNS);
        if (first)
            add_unknown(relief, narrowness, FIRST_WIDTH_SD * narrowness, BO_FAMILIES);
        else
            add_unknown(relief, 0, WIDTH_SD * narrowness, BO_FAMILY_WIDTHS);
    }
}

/* Returns the height at which a new peak begins. */
static double make_way(struct bo_relief *relief, const float *design, double yield)
{
    struct bo_bearings bearings;
    locate(&relief->peaks, design, &bearings);
    for (size_t k = 0; k < relief->peaks.count; k++) {
        double *centre = relief->unknowns + relief->ground + 1 + k * unknowns_per_peak(relief) + 1;
        cblas_daxpy(relief->peaks.parameters, -yield * bearings.each[k].share, bearings.each[k].offset, 1,
                    centre, 1);
    }
    return fmin(bearings.crest + FIRST_RISE, 0) * (1 - yield);
}

void bo_relief_add_peak(struct bo_relief *relief, const float *design, double yield)
{
    bool first = !relief->peaks.count;
    double *added = relief->unknowns + relief->size;
    add_unknown(relief, first ? 0 : HEIGHT, first ? 1e-2 : HEIGHT_SD, BO_FAMILIES);
    if (!first)
        added[0] = make_way(relief, design, yield);
    for (size_t i = 0; i < relief->peaks.parameters; i++) {
        add_unknown(relief, relief->middle[i], CENTRE_SD, BO_FAMILIES);
        added[1 + i] = design[i];
    }
    add_root(relief, first);
    relief->peaks.count++;
    bo_relief_unpack(relief);
}

void bo_relief_unpack(struct bo_relief *relief)
{
    struct bo_peaks *peaks = &relief->peaks;
    const double *unknown = relief->unknowns + relief->ground;
    peaks->depth = exp(*unknown++);
    for (size_t k = 0; k < peaks->count; k++) {
        struct bo_peak *peak = &peaks->each[k];
        peak->height = *unknown++;
        for (size_t i = 0; i < peaks->parameters; i++)
            peak->centre[i] = *unknown++;
        for (size_t i = 0; i < peaks->parameters; i++)
            for (size_t j = 0; j <= i; j++)
                peak->root[i][j] = peak->root[j][i] = *unknown++ + (k ? peaks->each[0].root[i][j] : 0);
    }
}

/* Write the derivatives by the unknowns that follow the ground's. */
static void differentiate(const struct bo_peaks *peaks, const struct bo_bearings *bearings, float *out)
{
    size_t n = peaks->parameters, triangle = n * (n + 1) / 2;
    *out++ = peaks->depth * (bearings->rise - 1) - bearings->rise * bearings->crest;
    float *first_root = out + 1 + n;
    for (size_t k = 0; k < peaks->count; k++) {
        const struct bo_bearing *at = &bearings->each[k];
        double part = bearings->rise * at->share;
        *out++ = part;
        for (size_t i = 0; i < n; i++)
            *out++ = -part * bo_peak_slope(peaks, bearings, k, i);
        for (size_t i = 0; i < n; i++) {
            for (size_t j = 0; j < i; j++)
                *out++ = -2 * part * (at->stretched[i] * at->offset[j] + at->stretched[j] * at->offset[i]);
            *out++ = -2 * part * at->stretched[i] * at->offset[i];
        }
        if (k)
            cblas_saxpy(triangle, 1, out - triangle, 1, first_root, 1);
    }
}

double bo_relief_goodness(const struct bo_relief *relief, const float *design, float *derivatives)
{
    struct bo_bearings bearings;
    locate(&relief->peaks, design, &bearings);
    if (derivatives) {
        memcpy(derivatives, design, relief->ground * sizeof *design);
        differentiate(&relief->peaks, &bearings, derivatives + relief->ground);
    }
    double goodness = relief->peaks.depth * (bearings.rise - 1);
    for (size_t k = 0; k < relief->ground; k++)
        goodness += relief->unknowns[k] * design[k];
    return goodness;
}
