/* The crowd as a mixture. Each worker has one habit: earnest, at one of the precisions; random; or idle,
 * which is to leave the handle where it began and to give every pair the same rating. */
#ifndef BO_WORKERS_H
#define BO_WORKERS_H

#include "likelihood.h"

struct bo_workers;

/* Borrows the observations. */
struct bo_workers *bo_workers_alloc(const struct bo_observations *observations);
void bo_workers_free(struct bo_workers *workers);

/* Let only the first `count` observations be careless, and take the rest on trust. Call before judging. */
void bo_workers_doubt(struct bo_workers *workers, size_t count);

/* Judge every worker, given the goodness of every observation's designs. Returns the log likelihood of all
 * observations, with habits summed out. */
double bo_workers_judge(struct bo_workers *workers, const double *goodness);

/* From the last judgement: the probability that an observation was made in earnest at each precision. */
const double *bo_workers_weights(const struct bo_workers *workers, size_t observation);

/* From the last judgement: the probability that a worker is in earnest. */
double bo_workers_trust(const struct bo_workers *workers, size_t worker);

double bo_workers_prior_trust(void);

#endif
