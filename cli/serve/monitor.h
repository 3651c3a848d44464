/* What `crowdtune serve` keeps an eye on besides its processes: the disk, the database's version, and whether
 * the other services on that database have the same secret.key. */
#ifndef CLI_SERVE_MONITOR_H
#define CLI_SERVE_MONITOR_H

#include "cli/settings.h"
#include "db/db.h"

struct monitor {
    const struct settings *settings;
    PGconn *db; /* while it is open, the others count this service as running */
    char *secret;
    int disk; /* how full it was last said to be */
};

/* Fails if other services run with another secret.key. If the stored platform keys can't be opened, it fails
 * when `strict`, and otherwise says so. */
bool monitor_enlist(struct monitor *monitor, bool strict, GError **error);

/* Log any change in the room on the disk. */
void monitor_disk(struct monitor *monitor);

/* Fails if a newer version has migrated the database. One that is away is no failure. */
bool monitor_database(struct monitor *monitor, GError **error);

void monitor_clear(struct monitor *monitor);

#endif
