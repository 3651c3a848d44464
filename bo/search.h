/* Maximization, within a box or over the designs that a space allows. */
#ifndef BO_SEARCH_H
#define BO_SEARCH_H

#include "basis.h"

/* A function to maximize. It writes its gradient unless that is NULL. In a space, it is also asked about
 * designs whose integers lie between levels, and should pass smoothly through those. */
typedef double bo_function(unsigned size, const double *x, double *gradient, void *context);

struct bo_search {
    bo_function *function;
    void *context;
    size_t size;
    const double *lower, *upper;  /* NULL for the unit cube */
    double tolerance;             /* stop once a step gains less */
    int evaluations;              /* or after this many */
    const struct bo_space *space; /* NULL if anything in the box will do */
};

/* Climb from x, which is allowed and in the box, to a local maximum that is too. The result is never worse
 * than the start. */
enum bo_status bo_climb(const struct bo_search *search, double *x, double *value);

/* Merit under given weights, as a function to maximize over the basis's space. */
struct bo_surface {
    const struct bo_basis *basis;
    const double *weights;
};

struct bo_search bo_surface_search(struct bo_surface *surface);

/* Write the highest of `probes` random designs of the search's space and box, and return their mean value.
 * `known` is any such design. */
double bo_probe(const struct bo_search *search, const double *known, gsl_rng *rng, size_t probes,
                double *highest);

/* Look for the global maximum in a space: climb from x, then `restarts` times from the best of `probes`
 * random designs. */
enum bo_status bo_maximize(const struct bo_search *search, gsl_rng *rng, size_t probes, size_t restarts,
                           double *x);

#endif
