/* The features of a design. Merit is their weighted sum, and link.h turns merit into goodness.
 *
 * With z = x - start, or 0 for a category, a row of features holds, in this order:
 *   powers    z_i^p, for p = 1 to degree, and within each p for every parameter i
 *   shared    the sum of z_i and the sum of z_i^2, which let all parameters act together
 *   products  z_i z_j, for j before i among the coupled parameters
 *   choices   for each level of each category: 1, and z_i for the first `tilts` coupled parameters, if the
 *             design has that level; otherwise zeros
 *   peaks     those of peaks.h, if scale learning has found any
 *   waves     cos(frequency_k . z + phase_k): random Fourier features of a Matern 5/2 kernel. Level l of
 *             category i adds BO_LEVEL_SHIFT frequency_(k + l),i to the angle, wrapping round.
 *             Frequencies are independent, so all levels lie equally far apart
 *   link      two zeros, in the places of the link's weights */
#ifndef BO_BASIS_H
#define BO_BASIS_H

#include "peaks.h"
#include "space.h"

enum {
    BO_MAX_DEGREE = 4,
    BO_MAX_COUPLED = 24,
    BO_MAX_WAVES = 128,
    BO_MAX_TERMS = 1024,
};

static const float BO_LEVEL_SHIFT = 0.25F;

/* What a basis is made from. It is saved as it lies in memory, up to the end of the limits. */
struct bo_shape {
    uint32_t parameters, seed;
    uint32_t degree; /* 2 to BO_MAX_DEGREE */
    uint32_t couples, peaks, waves;
    uint32_t coupled[BO_MAX_COUPLED];
    float roughness; /* the inverse length scale of the waves, as they are drawn */
    double start[BO_MAX_PARAMETERS];
    struct bo_space space;
};

struct bo_basis {
    struct bo_shape shape;
    size_t shared, products, choices, peaks, waves, link,
        terms; /* where each part of a row begins, and its length */
    size_t tilts;
    struct bo_peaks summits; /* scale learning places them */
    float phases[BO_MAX_WAVES];
    float frequencies[BO_MAX_PARAMETERS *
                      BO_MAX_WAVES]; /* parameters x waves; scale learning may turn and stretch them */
};

/* Returns BO_EINVAL for a shape beyond the limits above. */
enum bo_status bo_basis_init(struct bo_basis *basis, const struct bo_shape *shape);

/* Write one row of basis->terms features, of the design as it is shown: snapped. */
void bo_basis_features(const struct bo_basis *basis, const double *design, float *row);

/* The rest serve searches, and so let an integer lie between its levels. */
void bo_basis_smooth_features(const struct bo_basis *basis, const double *design, float *row);

/* The merit of a design under the given weights, and its gradient by the design unless that is NULL. */
double bo_basis_merit(const struct bo_basis *basis, const double *weights, const double *design,
                      double *gradient);

/* Its goodness: that merit, through the link that the weights end with. */
double bo_basis_goodness(const struct bo_basis *basis, const double *weights, const double *design);

/* Write, for each parameter, a row with the features' derivatives by that parameter. */
void bo_basis_slopes(const struct bo_basis *basis, const double *design, float *rows);

#endif
