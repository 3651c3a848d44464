#include "basis.h"

#include <string.h>

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_randist.h>

#include "link.h"
#include "numeric.h"

/* Features take most of a fit's time. glibc has vector cosines but declares them only under -ffast-math. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
__attribute__((simd("notinbranch"), const)) float cosf(float);
__attribute__((simd("notinbranch"), const)) double cos(double);
#define VECTORIZED __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define VECTORIZED
#endif

/* Waves come in blocks, whose angles are summed in registers. */
enum {
    BLOCK = 64
};

/* Each level of a category may move the peak of some coupled parameters, as far as this many terms allow. */
static const size_t TILT_TERMS = 192;

static bool valid(const struct bo_shape *shape)
{
    if (!bo_space_valid(&shape->space) || shape->parameters != shape->space.parameters || shape->degree < 2 ||
        shape->degree > BO_MAX_DEGREE || shape->couples > BO_MAX_COUPLED || shape->waves > BO_MAX_WAVES ||
        !shape->waves || shape->waves % BLOCK || shape->peaks > BO_MAX_PEAKS ||
        (shape->peaks && shape->parameters > BO_PEAK_AXES))
        return false;
    for (size_t i = 0; i < shape->couples; i++)
        if (shape->coupled[i] >= shape->parameters)
            return false;
    return bo_in_cube(shape->start, shape->parameters);
}

enum bo_status bo_basis_init(struct bo_basis *basis, const struct bo_shape *shape)
{
    if (!valid(shape))
        return BO_EINVAL;
    basis->shape = *shape;
    basis->shared = shape->degree * shape->parameters;
    basis->products = basis->shared + 2;
    basis->choices = basis->products + shape->couples * (shape->couples - 1) / 2;
    size_t levels = 0;
    for (size_t i = 0; i < shape->parameters; i++)
        levels += shape->space.axes[i].kind == BO_CATEGORY ? shape->space.axes[i].levels : 0;
    size_t affordable = levels ? TILT_TERMS / levels : 0;
    basis->tilts = affordable < shape->couples ? affordable : shape->couples;
    basis->peaks = basis->choices + levels * (1 + basis->tilts);
    basis->summits =
        (struct bo_peaks){.count = shape->peaks, .parameters = shape->parameters, .depth = 1, .softness = 1};
    basis->waves = basis->peaks + bo_peaks_terms(&basis->summits);
    basis->link = basis->waves + shape->waves;
    basis->terms = basis->link + 2;
    if (basis->terms > BO_MAX_TERMS)
        return BO_EINVAL;

    gsl_rng *rng = bo_rng_alloc(shape->seed, 0);
    if (!rng)
        return BO_ENOMEM;
    for (size_t k = 0; k < shape->waves; k++) {
        /* The spectrum of the Matern 5/2 kernel is Student's t with 5 degrees of freedom. */
        double radius = sqrt(5 / gsl_ran_chisq(rng, 5));
        basis->phases[k] = 2 * M_PI * gsl_rng_uniform(rng);
        for (size_t i = 0; i < shape->parameters; i++)
            basis->frequencies[i * shape->waves + k] =
                shape->roughness * gsl_ran_gaussian_ziggurat(rng, radius);
    }
    gsl_rng_free(rng);
    return BO_OK;
}

static double offset(const struct bo_shape *shape, const double *design, size_t i)
{
    return (shape->space.axes[i].kind != BO_CATEGORY) * (design[i] - shape->start[i]);
}

/* A design's levels: where the terms of each begin, and the waves' phases under them all. */
struct chosen {
    size_t count, terms[BO_MAX_PARAMETERS];
    float phases[BO_MAX_WAVES];
};

static void choose_levels(const struct bo_basis *basis, const double *design, struct chosen *chosen)
{
    const struct bo_space *space = &basis->shape.space;
    size_t waves = basis->shape.waves, stride = 1 + basis->tilts;
    memcpy(chosen->phases, basis->phases, sizeof chosen->phases);
    chosen->count = 0;
    for (size_t i = 0, term = basis->choices; term < basis->peaks; i++) {
        if (space->axes[i].kind != BO_CATEGORY)
            continue;
        size_t level = bo_level(space->axes[i], design[i]);
        const float *frequencies = basis->frequencies + i * waves;
        for (size_t k = 0; k + level < waves; k++)
            chosen->phases[k] += BO_LEVEL_SHIFT * frequencies[k + level];
        for (size_t k = 0; k < level; k++)
            chosen->phases[waves - level + k] += BO_LEVEL_SHIFT * frequencies[k];
        chosen->terms[chosen->count++] = term + level * stride;
        term += space->axes[i].levels * stride;
    }
}

static inline void add_block(float *restrict angles, const float *restrict frequencies, float z)
{
#pragma omp simd
    for (size_t k = 0; k < BLOCK; k++)
        angles[k] += frequencies[k] * z;
}

/* The row already begins with z. */
static void add_peaks(const struct bo_basis *basis, float *row)
{
    double z[BO_PEAK_AXES], values[BO_MAX_PEAK_TERMS];
    struct bo_bearings bearings;
    for (size_t i = 0; i < basis->shape.parameters; i++)
        z[i] = row[i];
    bo_peaks_locate(&basis->summits, z, &bearings);
    bo_peaks_features(&basis->summits, &bearings, values);
    for (size_t k = basis->peaks; k < basis->waves; k++)
        row[k] = values[k - basis->peaks];
}

VECTORIZED static void features(const struct bo_basis *basis, const double *design, float *restrict row)
{
    const struct bo_shape *shape = &basis->shape;
    size_t n = shape->parameters, waves = shape->waves;
    float sum = 0, squares = 0;
#pragma omp simd reduction(+ : sum, squares)
    for (size_t i = 0; i < n; i++) {
        row[i] = offset(shape, design, i);
        sum += row[i];
        squares += row[i] * row[i];
    }
    for (size_t p = 1; p < shape->degree; p++)
        for (size_t i = 0; i < n; i++)
            row[p * n + i] = row[(p - 1) * n + i] * row[i];
    row[basis->shared] = sum;
    row[basis->shared + 1] = squares;

    float coupled[BO_MAX_COUPLED], *product = row + basis->products;
    for (size_t i = 0; i < shape->couples; i++) {
        coupled[i] = row[shape->coupled[i]];
        for (size_t j = 0; j < i; j++)
            *product++ = coupled[i] * coupled[j];
    }

    struct chosen chosen;
    choose_levels(basis, design, &chosen);
    memset(row + basis->choices, 0, (basis->peaks - basis->choices) * sizeof *row);
    for (size_t c = 0; c < chosen.count; c++) {
        row[chosen.terms[c]] = 1;
        memcpy(row + chosen.terms[c] + 1, coupled, basis->tilts * sizeof *row);
    }

    if (shape->peaks)
        add_peaks(basis, row);

    for (size_t first = 0; first < waves; first += BLOCK) {
        float angles[BLOCK];
        memcpy(angles, chosen.phases + first, sizeof angles);
        for (size_t i = 0; i < n; i++)
            add_block(angles, basis->frequencies + i * waves + first, row[i]);
#pragma omp simd
        for (size_t k = 0; k < BLOCK; k++)
            row[basis->waves + first + k] = cosf(angles[k]);
    }
    row[basis->link] = row[basis->link + 1] = 0;
}

void bo_basis_features(const struct bo_basis *basis, const double *design, float *row)
{
    double snapped[BO_MAX_PARAMETERS];
    features(basis, bo_shown(&basis->shape.space, design, snapped), row);
}

void bo_basis_smooth_features(const struct bo_basis *basis, const double *design, float *row)
{
    features(basis, design, row);
}

/* A design in double precision, which a search needs: z, and each wave with its derivative by its angle. */
struct place {
    struct chosen chosen;
    double z[BO_MAX_PARAMETERS];
    double wave[BO_MAX_WAVES], turn[BO_MAX_WAVES];
};

VECTORIZED static void locate(const struct bo_basis *basis, const double *design, struct place *place)
{
    size_t waves = basis->shape.waves;
    double angles[BO_MAX_WAVES];
    choose_levels(basis, design, &place->chosen);
    for (size_t k = 0; k < waves; k++)
        angles[k] = place->chosen.phases[k];
    for (size_t i = 0; i < basis->shape.parameters; i++) {
        double z = place->z[i] = offset(&basis->shape, design, i);
        for (size_t k = 0; k < waves; k++)
            angles[k] += basis->frequencies[i * waves + k] * z;
    }
    for (size_t k = 0; k < waves; k++) {
        place->wave[k] = cos(angles[k]);
        place->turn[k] = cos(angles[k] + M_PI_2);
    }
}

/* The peaks' part of merit. Adds to `slope`, unless that is NULL. */
static double peaks_merit(const struct bo_basis *basis, const double *weights, const double *z, double *slope)
{
    size_t terms = basis->waves - basis->peaks;
    double values[BO_MAX_PEAK_TERMS];
    struct bo_bearings bearings;
    bo_peaks_locate(&basis->summits, z, &bearings);
    for (size_t i = 0; slope && i < basis->shape.parameters; i++) {
        bo_peaks_slopes(&basis->summits, &bearings, i, values);
        slope[i] += cblas_ddot(terms, values, 1, weights + basis->peaks, 1);
    }
    bo_peaks_features(&basis->summits, &bearings, values);
    return cblas_ddot(terms, values, 1, weights + basis->peaks, 1);
}

double bo_basis_merit(const struct bo_basis *basis, const double *weights, const double *design,
                      double *gradient)
{
    const struct bo_shape *shape = &basis->shape;
    size_t n = shape->parameters;
    struct place place;
    locate(basis, design, &place);
    double merit = 0, slope[BO_MAX_PARAMETERS];
    for (size_t i = 0; i < n; i++) {
        double z = place.z[i], power = 1;
        merit += (weights[basis->shared] + weights[basis->shared + 1] * z) * z;
        slope[i] = weights[basis->shared] + 2 * weights[basis->shared + 1] * z;
        for (size_t p = 0; p < shape->degree; p++) {
            slope[i] += weights[p * n + i] * (p + 1) * power;
            power *= z;
            merit += weights[p * n + i] * power;
        }
    }
    const double *weight = weights + basis->products;
    for (size_t i = 0; i < shape->couples; i++)
        for (size_t j = 0; j < i; j++, weight++) {
            size_t a = shape->coupled[i], b = shape->coupled[j];
            merit += *weight * place.z[a] * place.z[b];
            slope[a] += *weight * place.z[b];
            slope[b] += *weight * place.z[a];
        }
    for (size_t c = 0; c < place.chosen.count; c++) {
        weight = weights + place.chosen.terms[c];
        merit += weight[0];
        for (size_t t = 0; t < basis->tilts; t++) {
            merit += weight[1 + t] * place.z[shape->coupled[t]];
            slope[shape->coupled[t]] += weight[1 + t];
        }
    }
    if (shape->peaks)
        merit += peaks_merit(basis, weights, place.z, gradient ? slope : NULL);
    float pulls[BO_MAX_WAVES];
    for (size_t k = 0; k < shape->waves; k++) {
        merit += weights[basis->waves + k] * place.wave[k];
        pulls[k] = weights[basis->waves + k] * place.turn[k];
    }
    for (size_t i = 0; gradient && i < n; i++)
        gradient[i] =
            shape->space.axes[i].kind == BO_CATEGORY
                ? 0
                : slope[i] + cblas_sdot(shape->waves, pulls, 1, basis->frequencies + i * shape->waves, 1);
    return merit;
}

double bo_basis_goodness(const struct bo_basis *basis, const double *weights, const double *design)
{
    return bo_link(weights + basis->link, bo_basis_merit(basis, weights, design, NULL)).goodness;
}

void bo_basis_slopes(const struct bo_basis *basis, const double *design, float *rows)
{
    const struct bo_shape *shape = &basis->shape;
    size_t n = shape->parameters, terms = basis->terms;
    struct place place;
    locate(basis, design, &place);
    struct bo_bearings bearings;
    if (shape->peaks)
        bo_peaks_locate(&basis->summits, place.z, &bearings);
    memset(rows, 0, n * terms * sizeof *rows);
    for (size_t i = 0; i < n; i++) {
        if (shape->space.axes[i].kind == BO_CATEGORY)
            continue;
        float *row = rows + i * terms;
        double power = 1;
        for (size_t p = 0; p < shape->degree; p++, power *= place.z[i])
            row[p * n + i] = (p + 1) * power;
        row[basis->shared] = 1;
        row[basis->shared + 1] = 2 * place.z[i];
        double slopes[BO_MAX_PEAK_TERMS] = {0};
        if (shape->peaks)
            bo_peaks_slopes(&basis->summits, &bearings, i, slopes);
        for (size_t k = basis->peaks; k < basis->waves; k++)
            row[k] = slopes[k - basis->peaks];
        for (size_t k = 0; k < shape->waves; k++)
            row[basis->waves + k] = place.turn[k] * basis->frequencies[i * shape->waves + k];
    }
    for (size_t c = 0; c < place.chosen.count; c++)
        for (size_t t = 0; t < basis->tilts; t++)
            rows[shape->coupled[t] * terms + place.chosen.terms[c] + 1 + t] = 1;
    size_t term = basis->products;
    for (size_t i = 0; i < shape->couples; i++)
        for (size_t j = 0; j < i; j++, term++) {
            rows[shape->coupled[i] * terms + term] = place.z[shape->coupled[j]];
            rows[shape->coupled[j] * terms + term] = place.z[shape->coupled[i]];
        }
}
