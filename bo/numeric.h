/* Small numeric helpers that several files share. */
#ifndef BO_NUMERIC_H
#define BO_NUMERIC_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <gsl/gsl_rng.h>

#define BO_COUNT(array) (sizeof(array) / sizeof((array)[0]))

static inline double bo_clamp(double value, double low, double high)
{
    double raised = value < low ? low : value; /* in two steps, which need no branch */
    return raised > high ? high : raised;
}

static inline double bo_square(double value)
{
    return value * value;
}

static inline double bo_logistic(double value)
{
    return 1 / (1 + exp(-value));
}

/* False if any value is outside [0, 1] or NaN. */
bool bo_in_cube(const double *values, size_t count);

double bo_distance(const double *a, const double *b, size_t count);

/* Fill `values` with uniform draws from [0, 1). */
void bo_uniform(gsl_rng *rng, size_t count, double *values);

/* A generator of the library's own, or NULL. Each `stream` of a seed gives different numbers. */
gsl_rng *bo_rng_alloc(uint32_t seed, size_t stream);

/* A hash to tell contents apart and to notice damage. It is no defence against forgery. */
uint64_t bo_hash(const void *data, size_t size);

#endif
