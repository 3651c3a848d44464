/* How each of the processes that `crowdtune serve` watches is configured. */
#ifndef CLI_SERVE_SERVICES_H
#define CLI_SERVE_SERVICES_H

#include "cli/serve/child.h"
#include "cli/settings.h"
#include "db/db.h"

/* Create the private database if there is none, and set CROWDTUNE_DATABASE_URL to it. */
bool postgres_prepare(const struct settings *settings, struct child *child, GError **error);

/* Connect to CROWDTUNE_DATABASE_URL, having started `postgres` unless it is all zeros. Returns NULL on
 * failure, or, with no error, when a signal asks to stop. */
PGconn *postgres_await(struct child *postgres, GError **error);

/* The path of one of PostgreSQL's programs: of the version that made the private database, or else the newest
 * that is installed. The caller frees it. */
char *postgres_find(const struct settings *settings, const char *name, GError **error);

/* Fails if the port is taken. */
bool kore_prepare(const struct settings *settings, struct child *child, GError **error);

/* Whether something accepts connections at the service's address. */
bool kore_is_listening(const struct settings *settings);

#endif
