/* A process that `crowdtune serve` starts and watches. Each leads a session of its own, so Ctrl-C reaches
 * only `serve`, which stops them in order, and Kore, which signals its whole group, reaches only itself. */
#ifndef CLI_SERVE_CHILD_H
#define CLI_SERVE_CHILD_H

#include <sys/types.h>

#include "common/error.h"

struct child {
    const char *name;
    GStrv arguments;
    char *folder;      /* to run in */
    char *log;         /* to append its output to, or NULL */
    int input, output; /* descriptors in place of /dev/null and the log, unless 0 */
    const char *preload;
    void (*tidy)(
        const struct child *child); /* clears away what a killed one left, before each start; may be NULL */
    int patience_ms;                /* for it to stop */
    bool unprivileged;              /* it can't drop root's privileges itself */
    int stop_signal;                /* also sent if `serve` is killed */
    pid_t pid;                      /* 0 unless it runs */
};

void child_clear(struct child *child);

bool child_start(struct child *child, GError **error);

/* Start it and wait for it to succeed. */
bool child_run(struct child *child, GError **error);

/* Whether it has ended since it was started. Whatever it left in its group is killed. */
bool child_has_ended(struct child *child);

/* Ask it to stop, and kill it if it has not in time. */
void child_stop(struct child *child);

#endif
