/* Simulated studies that are unlike the model's prior: hidden goodness of several shapes, and workers who
 * each have a precision and a taste of their own. */
#ifndef TESTS_BO_TERRAIN_H
#define TESTS_BO_TERRAIN_H

#include "simulation.h"

enum terrain_shape {
    TERRAIN_HILL,
    TERRAIN_BELL,   /* all bad designs look alike */
    TERRAIN_CREASE, /* a sharp peak, steeper on one side */
    TERRAIN_FEW,    /* a few parameters matter much more than the rest */
    TERRAIN_TWINS,  /* two bells of nearly the same height */
    TERRAIN_SHAPES
};

enum {
    TERRAIN_MIRRORED = 2, /* the two peaks differ in this many parameters, the first ones */
    TERRAIN_ONE_IN = 3    /* of the parameters are the few that matter, beginning with the first */
};

struct terrain_plan {
    enum terrain_shape shape;
    struct bo_settings settings;
    double noise;        /* of the median worker; 1 is what the prior expects */
    size_t random, idle; /* of the CROWD workers */
};

struct terrain {
    struct terrain_plan plan;
    struct simulation *study;
    double noise[CROWD];
    double peak[CROWD][BO_MAX_PARAMETERS];
};

struct terrain *terrain_alloc(struct terrain_plan plan);
void terrain_free(struct terrain *terrain);

/* Write the lower peak of TERRAIN_TWINS. */
void terrain_second_peak(const struct simulation *study, double *design);

/* A landscape for a study: its hill and two lower ones, mirrored in the even and in the odd parameters. */
double terrain_three_hills(const struct simulation *study, const double *design);

/* Each asks until the study has `total` answers. Sliders are fitted one by one. A map's pairs are fitted in
 * batches, and its scales are learned before the last. */
void terrain_optimize(struct terrain *terrain, size_t total);
void terrain_seek(struct terrain *terrain, size_t total); /* the same, seeking alternatives */
void terrain_map(struct terrain *terrain, size_t total);

/* The share of the workers in earnest who prefer `design` to `rival`, by a poll large enough to be within
 * 0.01. */
double terrain_share(struct terrain *terrain, const double *design, const double *rival);

#endif
