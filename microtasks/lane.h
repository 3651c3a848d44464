/* A lane is one process that runs jobs of some kinds, one at a time. Slow kinds have lanes of their own, so
 * that a huge photo never delays a fit, nor a fit the refilling of a stock. */
#ifndef MICROTASKS_LANE_H
#define MICROTASKS_LANE_H

#include <stdbool.h>
#include <stdint.h>

enum lane {
    LANE_FIT,
    LANE_QUICK,
    LANE_LEARN,
    LANE_GROUPS,
    LANE_PREVIEW,
    LANE_EXPORT,
    LANE_RECRUIT,
    LANE_ASK, /* questions to a platform that somebody waits for */
};

/* A lane's place in the engine. It lies in shared memory, so that a process finds the job that its
 * predecessor died of. */
struct post {
    enum lane lane;
    bool small_only; /* it leaves large studies to the other lane of its kind */

    const char *kind; /* of the job under way, or NULL */
    int64_t target;
    int holder; /* the job's, in the database */
    int status; /* of the last process, from waitpid */
};

/* Never returns, and outlasts the database going away. */
_Noreturn void lane_run(struct post *post);

#endif
