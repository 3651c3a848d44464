/* The engine's jobs. Each is safe to repeat, since the engine can stop at any point. One that fails is tried
 * again later, unless the error is ERROR_NOT_FOUND: then its target is gone, and so is its purpose. */
#ifndef MICROTASKS_JOBS_H
#define MICROTASKS_JOBS_H

#include "db/db.h"

struct job {
    PGconn *db;
    int64_t target;
    int attempts; /* this one included */
    int again_ms; /* set above 0 to run again after that long */
    int wait_ms;  /* set to put off the next attempt, should this one fail */
};

typedef bool job_action(struct job *job, GError **error);

/* Of a study: take in its answers; refill its stock; learn its scales and check its model. */
job_action job_fit, job_stock, job_learn;
/* Of a study: look for taste groups; fit the owner's own taste. */
job_action job_groups, job_mine;
/* Of a study: have its simulated crowd answer. */
job_action job_rehearse;
/* Of an asset, and of an export. */
job_action job_preview, job_export;
/* Of an account, a quote, a study with a paid crowd, an arrival from it, and a worker from a link platform.
 */
job_action job_account, job_quote, job_recruit, job_verify, job_credit;
job_action job_sweep;

/* Whether an outcome is one to record: success, which is NULL, or a refusal (ERROR_INVALID). Any other is
 * copied to *error, for the job to fail with and be tried again. */
bool job_is_settled(const GError *outcome, GError **error);

#endif
