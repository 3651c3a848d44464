/* The unknowns are the ground's weights, the log of the sharpness, and for each peak its log height, its
 * centre and the lower triangle of its root. Damped Gauss-Newton steps climb their log posterior. */
#include "relief.h"

#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_linalg.h>

#include "numeric.h"
#include <stdio.h>
#define K(name, v) (getenv(#name) ? atof(getenv(#name)) : (v))
enum {
    BATCH = 256 /* roots of the precision */
};

static const size_t MOST_STEPS = 12;
static const size_t MOST_DAMPINGS = 6;
static const double TOLERANCE = 0.3;

/* The priors. A root's diagonal is about sqrt(NARROWNESS / parameters), and its deviations are shares of
 * that. */
static const double HEIGHT = 7, LOG_HEIGHT_SD = 0.6;
static const double SHARPNESS = 2.5, LOG_SHARPNESS_SD = 0.6;
static const double CENTRE_SD = 0.25;
#define NARROWNESS K(NARROW, 14)
#define WIDTH_SD K(WSD, 0.5)
static const double SLANT_SD = 0.15;
static const double GROUND_SD = 0.3; /* as a share of the default prior's */

/* The spreads of the ground and of the roots' slants are learned. */
enum family {
    FIXED,
    GROUND,
    SLANT,
    WIDER,
    TURNED
};

struct bo_relief {
    const struct bo_observations *observations;
    struct bo_workers *workers;
    size_t ground, size; /* how many unknowns are the ground's, and how many there are */
    double width, wider, turned, start[BO_PEAK_AXES];
    double unknowns[BO_MAX_TERMS], mean[BO_MAX_TERMS], sd[BO_MAX_TERMS];
    enum family family[BO_MAX_TERMS];
    struct bo_peaks peaks;
    double *places, *goodness, *pulls; /* of every row; a pull is the log likelihood's slope by goodness */
    float *features;                   /* rows x ground */
    float *roots, *curvature;          /* BATCH x size, and size x size */
    double *factor;
};

static void add_unknown(struct bo_relief *relief, double value, double mean, double sd, enum family family)
{
    size_t k = relief->size++;
    relief->unknowns[k] = value;
    relief->mean[k] = mean;
    relief->sd[k] = sd;
    relief->family[k] = family;
}

static void lay_ground(struct bo_relief *relief, const struct bo_posterior *plain)
{
    const struct bo_observations *all = relief->observations;
    const struct bo_basis *basis = &plain->basis;
    size_t n = basis->shape.parameters;
    for (size_t i = 0; i < all->count; i++)
        for (size_t r = 0, row = all->items[i].row; r < all->items[i].rows; r++, row++) {
            double design[BO_PEAK_AXES];
            float features[BO_MAX_TERMS];
            bo_observation_design(&all->items[i], n, r, design);
            bo_basis_features(basis, design, features);
            memcpy(relief->features + row * relief->ground, features, relief->ground * sizeof *features);
            for (size_t j = 0; j < n; j++)
                relief->places[row * n + j] = features[j];
        }
    for (size_t k = 0; k < relief->ground; k++) {
        bool learned = k < basis->shared;
        add_unknown(relief, 0, 0, plain->prior.sd[k] * (learned ? GROUND_SD : 1), learned ? GROUND : FIXED);
    }
    add_unknown(relief, log(SHARPNESS), log(SHARPNESS), LOG_SHARPNESS_SD, FIXED);
}

struct bo_relief *bo_relief_alloc(const struct bo_shape *shape, const struct bo_observations *observations)
{
    struct bo_shape bare = *shape;
    bo_prior_narrow(&bare);
    bare.couples = 0;
    bare.waves = 64;
    struct bo_posterior *plain = NULL;
    struct bo_relief *relief = calloc(1, sizeof *relief);
    if (!relief || bo_posterior_alloc(&bare, NULL, &plain)) {
        free(relief);
        return NULL;
    }
    size_t n = relief->peaks.parameters = shape->parameters, rows = observations->rows;
    relief->observations = observations;
    relief->ground = plain->basis.peaks;
    relief->width = sqrt(NARROWNESS / n);
    relief->wider = K(WIDER, .2) * relief->width;
    relief->turned = K(TURNED, .08) * relief->width;
    memcpy(relief->start, shape->start, n * sizeof(double));
    size_t most = relief->ground + 1 + BO_MAX_PEAKS * (n + 1) * (n + 2) / 2;
    relief->workers = bo_workers_alloc(observations);
    relief->places = malloc(rows * n * sizeof(double));
    relief->goodness = malloc(rows * sizeof(double));
    relief->pulls = malloc(rows * sizeof(double));
    relief->features = malloc(rows * relief->ground * sizeof(float));
    relief->roots = malloc(BATCH * most * sizeof(float));
    relief->curvature = malloc(most * most * sizeof(float));
    relief->factor = malloc(most * most * sizeof(double));
    if (relief->workers && relief->places && relief->goodness && relief->pulls && relief->features &&
        relief->roots && relief->curvature && relief->factor) {
        lay_ground(relief, plain);
    } else {
        bo_relief_free(relief);
        relief = NULL;
    }
    bo_posterior_free(plain);
    return relief;
}

void bo_relief_free(struct bo_relief *relief)
{
    if (!relief)
        return;
    bo_workers_free(relief->workers);
    free(relief->places);
    free(relief->goodness);
    free(relief->pulls);
    free(relief->features);
    free(relief->roots);
    free(relief->curvature);
    free(relief->factor);
    free(relief);
}

const double *bo_relief_place(const struct bo_relief *relief, size_t row)
{
    return relief->places + row * relief->peaks.parameters;
}

static void unpack(const double *unknowns, struct bo_peaks *peaks)
{
    peaks->sharpness = exp(*unknowns++);
    for (struct bo_peak *peak = peaks->each; peak < peaks->each + peaks->count; peak++) {
        peak->log_height = *unknowns++;
        for (size_t i = 0; i < peaks->parameters; i++) {
            peak->centre[i] = *unknowns++;
            for (size_t j = 0; j <= i; j++)
                peak->root[i][j] = peak->root[j][i] =
                    *unknowns++ + (peak > peaks->each ? peaks->each->root[i][j] : 0);
        }
    }
}

/* It leaves the peaks, the goodness and the workers' judgement at these unknowns. */
static double log_posterior(struct bo_relief *relief, const double *unknowns)
{
    unpack(unknowns + relief->ground, &relief->peaks);
    for (size_t r = 0; r < relief->observations->rows; r++) {
        struct bo_bearings bearings;
        bo_peaks_locate(&relief->peaks, bo_relief_place(relief, r), &bearings);
        double goodness = bearings.height;
        for (size_t k = 0; k < relief->ground; k++)
            goodness += unknowns[k] * relief->features[r * relief->ground + k];
        relief->goodness[r] = goodness;
    }
    double value = bo_workers_judge(relief->workers, relief->goodness);
    for (size_t k = 0; k < relief->size; k++)
        value -= bo_square((unknowns[k] - relief->mean[k]) / relief->sd[k]) / 2;
    return value;
}

/* Write the derivatives of a row's goodness by the unknowns. */
static void differentiate(const struct bo_relief *relief, size_t row, float *out)
{
    const struct bo_peaks *peaks = &relief->peaks;
    struct bo_bearings bearings;
    bo_peaks_locate(peaks, bo_relief_place(relief, row), &bearings);
    memcpy(out, relief->features + row * relief->ground, relief->ground * sizeof *out);
    float *by_sharpness = out + relief->ground;
    *by_sharpness = 0;
    out = by_sharpness + 1;
    for (size_t k = 0; k < peaks->count; k++) {
        const struct bo_bearing *at = &bearings.each[k];
        double part = *out++ = bearings.height * at->share;
        *by_sharpness += part * (at->level - bearings.log_height);
        for (size_t i = 0; i < peaks->parameters; i++) {
            *out++ = -part * bo_peak_slope(peaks, &bearings, k, i);
            for (size_t j = 0; j < i; j++)
                *out++ = -2 * part * (at->stretched[i] * at->offset[j] + at->stretched[j] * at->offset[i]);
            *out++ = -2 * part * at->stretched[i] * at->offset[i];
        }
    }
    size_t n = peaks->parameters, stride = (n + 1) * (n + 2) / 2;
    for (size_t k = 1; k < peaks->count; k++)
        for (size_t i = 0, u = 2; i < n; i++, u++)
            for (size_t j = 0; j <= i; j++, u++)
                by_sharpness[1 + u + 0 - 0] += by_sharpness[1 + u + k * stride];
}

/* Write the log posterior's gradient, and keep the likelihood's curvature. */
static void take_derivatives(struct bo_relief *relief, double *gradient)
{
    const struct bo_observations *all = relief->observations;
    size_t size = relief->size, batched = 0;
    float sum[BO_MAX_TERMS] = {0}, row[BO_MAX_TERMS];
    memset(relief->curvature, 0, size * size * sizeof(float));
    for (size_t i = 0; i < all->count; i++) {
        const struct bo_observation *observation = &all->items[i];
        struct bo_derivatives by_goodness;
        bo_likelihood_derivatives(observation, relief->goodness + observation->row,
                                  bo_workers_weights(relief->workers, i), true, &by_goodness);
        float *roots = memset(relief->roots + batched * size, 0, by_goodness.rank * size * sizeof(float));
        for (size_t r = 0; r < observation->rows; r++) {
            differentiate(relief, observation->row + r, row);
            relief->pulls[observation->row + r] = by_goodness.gradient[r];
            cblas_saxpy(size, by_goodness.gradient[r], row, 1, sum, 1);
            for (size_t p = 0; p < by_goodness.rank; p++)
                cblas_saxpy(size, by_goodness.root[p][r], row, 1, roots + p * size, 1);
        }
        batched += by_goodness.rank;
        if (batched + BO_MAX_RANK > BATCH || i + 1 == all->count) {
            cblas_ssyrk(CblasRowMajor, CblasLower, CblasTrans, size, batched, 1, relief->roots, size, 1,
                        relief->curvature, size);
            batched = 0;
        }
    }
    for (size_t k = 0; k < size; k++)
        gradient[k] = sum[k] - (relief->unknowns[k] - relief->mean[k]) / bo_square(relief->sd[k]);
}

/* Factor the precision, with the prior's part multiplied by `damping`. */
static bool factor(struct bo_relief *relief, double damping)
{
    size_t size = relief->size;
    for (size_t k = 0; k < size * size; k++)
        relief->factor[k] = relief->curvature[k];
    for (size_t k = 0; k < size; k++) /* the small share outweighs single-precision rounding */
        relief->factor[k * size + k] +=
            1e-5 * relief->factor[k * size + k] + damping / bo_square(relief->sd[k]);
    gsl_matrix_view matrix = gsl_matrix_view_array(relief->factor, size, size);
    return !gsl_linalg_cholesky_decomp1(&matrix.matrix);
}

/* Take a step that gains, damping it further until it does. Returns the gain. */
static double step(struct bo_relief *relief, double value, double *damping)
{
    size_t size = relief->size;
    double gradient[BO_MAX_TERMS], trial[BO_MAX_TERMS];
    take_derivatives(relief, gradient);
    for (size_t tries = 0; tries < MOST_DAMPINGS && factor(relief, *damping); tries++) {
        memcpy(trial, gradient, size * sizeof *trial);
        cblas_dtrsv(CblasRowMajor, CblasLower, CblasNoTrans, CblasNonUnit, size, relief->factor, size, trial,
                    1);
        cblas_dtrsv(CblasRowMajor, CblasLower, CblasTrans, CblasNonUnit, size, relief->factor, size, trial,
                    1);
        cblas_daxpy(size, 1, relief->unknowns, 1, trial, 1);
        double gain = log_posterior(relief, trial) - value;
        if (gain > 0) {
            memcpy(relief->unknowns, trial, size * sizeof *trial);
            *damping = fmax(*damping / 3, 1);
            return gain;
        }
        *damping *= 5;
    }
    return 0;
}

static double climb(struct bo_relief *relief, double damping)
{
    double value = log_posterior(relief, relief->unknowns), gain = INFINITY;
    for (size_t taken = 0; taken < MOST_STEPS && gain > TOLERANCE; taken++)
        value += gain = step(relief, value, &damping);
    return value;
}

/* MacKay's update of a family's spread, from the inverse of the factor. Returns the ratio of new to old. */
static double respread(struct bo_relief *relief, enum family family)
{
    double squares = 1, determined = 1;
    size_t size = relief->size;
    for (size_t k = 0; k < size; k++) {
        if (relief->family[k] != family)
            continue;
        squares += bo_square(relief->unknowns[k] / relief->sd[k]);
        determined +=
            1 - bo_square(cblas_dnrm2(size - k, relief->factor + k * size + k, size) / relief->sd[k]);
    }
    double ratio = sqrt(squares / determined);
    for (size_t k = 0; k < size; k++)
        relief->sd[k] *= relief->family[k] == family ? ratio : 1;
    return ratio;
}

static void add_peak(struct bo_relief *relief, const double *z)
{
    double height = HEIGHT, width = relief->width;
    if (relief->peaks.count) { /* just above the others, and narrow enough to leave the rest as it is */
        struct bo_bearings bearings;
        bo_peaks_locate(&relief->peaks, z, &bearings);
        height = bearings.height + K(RISE, 1.5);
        width *= K(NEWW, 1.3);
    }
    relief->peaks.count++;
    add_unknown(relief, log(height), log(HEIGHT), LOG_HEIGHT_SD, FIXED);
    for (size_t i = 0; i < relief->peaks.parameters; i++) {
        add_unknown(relief, z[i], 0.5 - relief->start[i], CENTRE_SD, FIXED);
        for (size_t j = 0; j < i; j++)
            if (relief->peaks.count > 1)
                add_unknown(relief, 0, 0, relief->turned, TURNED);
            else
                add_unknown(relief, 0, 0, SLANT_SD * relief->width, SLANT);
        if (relief->peaks.count > 1)
            add_unknown(relief, (width / relief->width - 1) * relief->peaks.each->root[i][i], 0,
                        relief->wider, WIDER);
        else
            add_unknown(relief, width, relief->width, WIDTH_SD * relief->width, FIXED);
    }
}

enum bo_status bo_relief_grow(struct bo_relief *relief, const double *z, struct bo_peaks *peaks,
                              double *evidence)
{
    add_peak(relief, z);
    size_t size = relief->size;
    gsl_matrix_view matrix = gsl_matrix_view_array(relief->factor, size, size);
    climb(relief, 10);
    if (!factor(relief, 1) || gsl_linalg_tri_invert(CblasLower, CblasNonUnit, &matrix.matrix))
        return BO_ENUMERIC;
    respread(relief, GROUND);
    respread(relief, SLANT);
    relief->wider *= respread(relief, WIDER);
    relief->turned *= respread(relief, TURNED);
    *evidence = climb(relief, 1);
    if (!factor(relief, 1))
        return BO_ENUMERIC;
    for (size_t k = 0; k < size; k++)
        *evidence -= log(relief->sd[k] * relief->factor[k * size + k]);
    unpack(relief->unknowns + relief->ground, &relief->peaks);
    *peaks = relief->peaks;
    if (K(V, 0))
        printf("[%.1f c %.2f %.2f / %.2f %.2f p%.1f]", *evidence, peaks->each[0].centre[0],
               peaks->each[0].centre[1], peaks->each[peaks->count - 1].centre[0],
               peaks->each[peaks->count - 1].centre[1], peaks->sharpness);
    return isfinite(*evidence) ? BO_OK : BO_ENUMERIC;
}

double bo_relief_demand(const struct bo_relief *relief, const double *z)
{
    const struct bo_observations *all = relief->observations;
    size_t n = relief->peaks.parameters;
    double sum = 0, squares = 1e-9, narrowness = 2 * bo_square(relief->width);
    for (size_t i = 0; i < all->count; i++) {
        double pull = 0;
        for (size_t r = all->items[i].row; r < all->items[i].row + all->items[i].rows; r++) {
            double distance = 0;
            for (size_t j = 0; j < n; j++)
                distance += bo_square(z[j] - relief->places[r * n + j]);
            pull += relief->pulls[r] * expf(-narrowness * distance);
        }
        sum += pull;
        squares += pull * pull;
    }
    return sum / sqrt(squares);
}
