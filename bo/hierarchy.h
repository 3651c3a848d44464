/* The level below the crowd. A taste's weights are the crowd's plus a normal departure, so its prior is the
 * crowd's posterior, widened. */
#ifndef BO_HIERARCHY_H
#define BO_HIERARCHY_H

#include "model.h"

/* The prior of a taste. */
struct bo_departure {
    const struct bo_posterior *crowd;
    double mean[BO_MAX_TERMS];
    double sd[BO_MAX_TERMS]; /* of the departure alone */
    double *precision;       /* terms x terms */
    double log_root;         /* of its determinant */
};

/* Write each weight's standard deviation in a departure of spread 1. */
void bo_typical_departure(const struct bo_posterior *crowd, double *sd);

/* Make a departure for each spread. At a spread of 1, tastes differ from the crowd's as much as crowds differ
 * from the prior mean. They borrow `crowd`, and are to be cleared even on failure. */
enum bo_status bo_departures_init(struct bo_departure *departures, const struct bo_posterior *crowd,
                                  const double *spreads, size_t count);
void bo_departures_clear(struct bo_departure *departures, size_t count);

/* Fit a taste, from its present weights. If `fresh`, it has yet to meet these workers, and first takes them
 * on trust. Writes the log evidence, unless that is NULL. */
enum bo_status bo_departure_fit(const struct bo_departure *departure,
                                const struct bo_observations *observations, bool fresh,
                                struct bo_posterior *taste, double *evidence);

/* What a fitted taste takes from the log likelihood to leave the log evidence: the price of its freedom. */
double bo_departure_cost(const struct bo_departure *departure, const struct bo_posterior *taste);

/* Give `mixed` the mean of the tastes' weights by `shares`, and of their covariances by `doubts`. Each sums
 * to 1. */
enum bo_status bo_tastes_mix(const struct bo_posterior *const *tastes, const double *shares,
                             const double *doubts, size_t count, struct bo_posterior *mixed);

/* Climb from `best` to the best allowed design under a taste's weights. */
enum bo_status bo_taste_best(const struct bo_posterior *taste, double *best);

/* Make a model of a taste, with the settings and foresight of `like` but no verdicts and no past. It takes
 * over `taste`, even on failure. */
enum bo_status bo_taste_model(const struct bo_model *like, struct bo_posterior *taste,
                              struct bo_model **model);

#endif
