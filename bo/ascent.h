/* Gradient ascent with every parameter taken as real. Both climb from x, and never end lower. */
#ifndef BO_ASCENT_H
#define BO_ASCENT_H

#include "search.h"

/* Within the search's box, by NLopt's L-BFGS. */
enum bo_status bo_ascend(const struct bo_search *search, double *x, double *value);

/* Within `box` and the limits of the search's space. */
enum bo_status bo_ascend_within(const struct bo_search *search, const struct bo_box *box, double *x,
                                double *value);

#endif
