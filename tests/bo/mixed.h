/* Simulated studies with discrete parameters, limits or a past. */
#ifndef TESTS_BO_MIXED_H
#define TESTS_BO_MIXED_H

#include "simulation.h"

/* A study whose workers see these axes, and whose model is told of them unless it `rounds`. Each level of a
 * category has a loss of its own, in no order, and moves the hill a little. Free it with mixed_free. */
struct simulation *mixed_alloc(struct bo_settings settings, bool rounds);
void mixed_free(struct simulation *study);

enum {
    MOST_LIMITED = 12 /* parameters */
};

/* Settings that point into the struct. */
struct limited {
    struct bo_settings settings;
    struct bo_axis axes[MOST_LIMITED];
    double limits[BO_MAX_CONSTRAINTS * (MOST_LIMITED + 1)];
};

/* Draw axes of every kind, and limits that leave room: budgets, orders, thin bands and equations. */
void limited_init(struct limited *limited, enum bo_method method, uint32_t seed);

/* Whether a design, once snapped, lies in the cube and within the limits. It shares no code with bo/. */
bool limited_allows(const struct limited *limited, const double *design);

/* Count the forbidden designs along a task, and along the same slider cut down to a few stops. */
size_t limited_breaches(const struct limited *limited, const struct bo_task *task, gsl_rng *rng);

/* Move a study's peak to another's, give or take `spread` in each parameter, and let each parameter matter
 * about as much as there. */
void resemble(struct simulation *study, const struct simulation *other, double spread);

/* Finish a study that resembles `theme`, and return its model. The caller frees it. */
struct bo_model *past_study(const struct simulation *theme, double spread, uint32_t seed, size_t answers);

#endif
