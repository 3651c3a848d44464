/* How each of the processes that `crowdtune serve` watches is configured. */
#ifndef CLI_SERVE_SERVICES_H
#define CLI_SERVE_SERVICES_H

#include "cli/serve/child.h"
#include "cli/settings.h"

/* Create the private database if there is none, and set CROWDTUNE_DATABASE_URL to it. */
bool postgres_prepare(const struct settings *settings, struct child *child, GError **error);

/* Fails if the port is taken. */
bool kore_prepare(const struct settings *settings, struct child *child, GError **error);

/* Whether something accepts connections at the service's address. */
bool kore_is_listening(const struct settings *settings);

#endif
