/* Maximization within a box, by NLopt's L-BFGS. */
#ifndef BO_SEARCH_H
#define BO_SEARCH_H

#include "basis.h"

/* A function to maximize. It writes its gradient unless that is NULL. */
typedef double bo_function(unsigned size, const double *x, double *gradient, void *context);

struct bo_search {
    bo_function *function;
    void *context;
    size_t size;
    const double *lower, *upper; /* NULL for the unit cube */
    double tolerance;            /* stop once a step gains less */
    int evaluations;             /* or after this many */
};

/* Climb from x, which lies in the box, to a local maximum. The result is never worse than the start. */
enum bo_status bo_climb(const struct bo_search *search, double *x, double *value);

/* Merit under given weights, as a function to maximize. */
struct bo_surface {
    const struct bo_basis *basis;
    const double *weights;
};

struct bo_search bo_surface_search(struct bo_surface *surface);

/* Look for the global maximum over the unit cube: climb from x, then `restarts` times from the best of
 * `probes` random designs. */
enum bo_status bo_maximize(const struct bo_search *search, gsl_rng *rng, size_t probes, size_t restarts,
                           double *x);

#endif
