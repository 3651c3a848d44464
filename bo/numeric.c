#include "numeric.h"

#include <string.h>

bool bo_in_cube(const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!(values[i] >= 0 && values[i] <= 1))
            return false;
    return true;
}

double bo_distance(const double *a, const double *b, size_t count)
{
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t i = 0; i < count; i++)
        sum += bo_square(a[i] - b[i]);
    return sqrt(sum);
}

void bo_uniform(gsl_rng *rng, size_t count, double *values)
{
    for (size_t i = 0; i < count; i++)
        values[i] = gsl_rng_uniform(rng);
}

gsl_rng *bo_rng_alloc(uint32_t seed, size_t stream)
{
    const uint64_t key[] = {seed, stream};
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_taus2);
    if (rng)
        gsl_rng_set(rng, (uint32_t)bo_hash(key, sizeof key));
    return rng;
}

/* A bijection, so that a change within one word always changes the hash. */
static uint64_t stir(uint64_t word)
{
    word *= 0x9e3779b97f4a7c15; /* 2^64 over the golden ratio */
    return word ^ (word >> 32);
}

uint64_t bo_hash(const void *data, size_t size)
{
    const unsigned char *bytes = data;
    uint64_t hash = stir(size + 1), word;
    for (; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = stir(hash ^ word);
    }
    word = 0;
    memcpy(&word, bytes, size);
    return stir(stir(hash ^ word));
}
