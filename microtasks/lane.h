/* A lane is one process that runs jobs of some kinds, one at a time. Slow kinds have lanes of their own, so
 * that a huge photo never delays a fit, nor a fit the refilling of a stock. */
#ifndef MICROTASKS_LANE_H
#define MICROTASKS_LANE_H

enum lane {
    LANE_FIT,
    LANE_QUICK,
    LANE_LEARN,
    LANE_PREVIEW,
    LANE_EXPORT,
    LANE_RECRUIT,
    LANE_ASK, /* questions to a platform that somebody waits for */
};

/* Never returns, and outlasts the database going away. */
_Noreturn void lane_run(enum lane lane);

#endif
