/* A relief is a small model of goodness: the first feature of peaks.h, on a gentle ground of powers and
 * choices. Its unknowns are the ground's weights, the log of the depth, and for each peak its height, its
 * centre and the lower triangle of its root. Later peaks' roots are departures from the first one's. */
#ifndef BO_RELIEF_H
#define BO_RELIEF_H

#include "prior.h"

/* The unknowns of a family share a factor on their prior's standard deviations, which is learned. */
enum bo_family {
    BO_FAMILY_GROUND,
    BO_FAMILY_SLANTS, /* the first root, off its diagonal */
    BO_FAMILY_WIDTHS, /* the departures, on the diagonal */
    BO_FAMILY_TURNS,  /* and off it */
    BO_FAMILIES,      /* also stands for none, whose factor stays 1 */
};

struct bo_relief {
    size_t ground, size; /* how many of the unknowns are the ground's, and how many there are */
    double unknowns[BO_MAX_TERMS], mean[BO_MAX_TERMS], sd[BO_MAX_TERMS];
    enum bo_family family[BO_MAX_TERMS];
    double spread[BO_FAMILIES + 1];
    double middle[BO_PEAK_AXES]; /* the z of the cube's centre */
    struct bo_peaks peaks;       /* as bo_relief_unpack left them */
};

/* Begin with no peak. The ground is the terms of this basis up to its peaks, and a design is given to the
 * functions below as its row of those features. */
void bo_relief_init(struct bo_relief *relief, const struct bo_basis *basis);

size_t bo_relief_most_unknowns(const struct bo_relief *relief);

/* How narrow a peak is expected to be: the diagonal of its root. */
double bo_relief_narrowness(size_t parameters);

/* Add a peak at a design. The peak that held that place steps back by `yield` times its distance. */
void bo_relief_add_peak(struct bo_relief *relief, const float *design, double yield);

/* Bring the peaks up to date with the unknowns. */
void bo_relief_unpack(struct bo_relief *relief);

/* Also writes the derivatives by the unknowns, unless that is NULL. */
double bo_relief_goodness(const struct bo_relief *relief, const float *design, float *derivatives);

static inline double bo_relief_sd(const struct bo_relief *relief, size_t k)
{
    return relief->sd[k] * relief->spread[relief->family[k]];
}

#endif
