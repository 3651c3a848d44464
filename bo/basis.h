/* The features of a design. Merit is their weighted sum, and link.h turns merit into goodness.
 *
 * With z = x - start, a row of features holds, in this order:
 *   powers    z_i^p, for p = 1 to degree, and within each p for every parameter i
 *   shared    the sum of z_i and the sum of z_i^2, which let all parameters act together
 *   products  z_i z_j, for j before i among the coupled parameters
 *   waves     cos(frequency_k . z + phase_k): random Fourier features of a Matern 5/2 kernel
 *   link      two zeros, in the places of the link's weights */
#ifndef BO_BASIS_H
#define BO_BASIS_H

#include "bo.h"

enum {
    BO_MAX_DEGREE = 4,
    BO_MAX_COUPLED = 24,
    BO_MAX_WAVES = 128,
    BO_MAX_TERMS = 1024,
};

/* What a basis is made from. It is saved as it lies in memory. */
struct bo_shape {
    uint32_t parameters, seed;
    uint32_t degree; /* 2 to BO_MAX_DEGREE */
    uint32_t couples, waves;
    uint32_t coupled[BO_MAX_COUPLED];
    float roughness; /* the inverse length scale of the waves, as they are drawn */
    double start[BO_MAX_PARAMETERS];
};

struct bo_basis {
    struct bo_shape shape;
    size_t shared, products, waves, link, terms; /* where each part of a row begins, and its length */
    float phases[BO_MAX_WAVES];
    float frequencies[BO_MAX_PARAMETERS *
                      BO_MAX_WAVES]; /* parameters x waves; scale learning may turn and stretch them */
};

/* Returns BO_EINVAL for a shape beyond the limits above. */
enum bo_status bo_basis_init(struct bo_basis *basis, const struct bo_shape *shape);

/* Write one row of basis->terms features. */
void bo_basis_features(const struct bo_basis *basis, const double *design, float *row);

/* The merit of a design under the given weights, and its gradient by the design unless that is NULL. */
double bo_basis_merit(const struct bo_basis *basis, const double *weights, const double *design,
                      double *gradient);

/* Write, for each parameter, a row with the features' derivatives by that parameter. */
void bo_basis_slopes(const struct bo_basis *basis, const double *design, float *rows);

#endif
