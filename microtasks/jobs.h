/* The engine's jobs. Each is safe to repeat, since the engine can stop at any point. One that fails is tried
 * again later, unless the error is ERROR_NOT_FOUND: then its target is gone, and so is its purpose. */
#ifndef MICROTASKS_JOBS_H
#define MICROTASKS_JOBS_H

#include "db/db.h"

struct job {
    PGconn *db;
    int64_t target;
    int again_ms; /* set above 0 to run again after that long */
};

typedef bool job_action(struct job *job, GError **error);

/* Of a study: take in its answers; refill its stock; learn its scales and check its model. */
job_action job_fit, job_stock, job_learn;
/* Of a study: have its simulated crowd answer. */
job_action job_rehearse;
/* Of an asset, and of an export. */
job_action job_preview, job_export;
job_action job_sweep;

#endif
