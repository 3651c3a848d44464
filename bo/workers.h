/* The crowd as a mixture. Each worker has one habit: one of the earnest styles; earnest, but by a taste of
 * their own, which tells nothing of the crowd's; random; or idle. */
#ifndef BO_WORKERS_H
#define BO_WORKERS_H

#include "likelihood.h"

struct bo_workers;

/* Borrows the observations. */
struct bo_workers *bo_workers_alloc(const struct bo_observations *observations);
void bo_workers_free(struct bo_workers *workers);

/* Let only the first `count` observations be careless, and take the rest on trust. At first all may be. */
void bo_workers_doubt(struct bo_workers *workers, size_t count);

/* Judge every worker, given the goodness of every observation's designs. Returns the log likelihood of the
 * observations that are not excluded, with habits summed out. */
double bo_workers_judge(struct bo_workers *workers, const double *goodness);

/* From the last judgement: the weight of an observation's log likelihood in each style. */
const double *bo_workers_weights(const struct bo_workers *workers, size_t observation);

struct bo_verdict {
    float trust;
    uint32_t doubts;
};

/* From the last judgement. */
struct bo_verdict bo_workers_verdict(const struct bo_workers *workers, size_t worker);

/* The log probability of a worker's answers and of an earnest style, or of any other habit. One that is
 * negligible beside the other may be -INFINITY. */
struct bo_account {
    double earnest, otherwise;
};

/* From the last judgement. */
struct bo_account bo_workers_account(const struct bo_workers *workers, size_t worker);

double bo_workers_prior_trust(void);

#endif
