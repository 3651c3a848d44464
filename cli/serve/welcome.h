/* The owner's ways in to a service that is starting: owner.key, and a sign-in link. */
#ifndef CLI_SERVE_WELCOME_H
#define CLI_SERVE_WELCOME_H

#include "cli/commands.h"
#include "db/db.h"

/* Have the database accept this data folder's owner.key. */
bool welcome_owner_key(const struct settings *settings, PGconn *db, GError **error);

/* Say that the service runs, with a sign-in link unless that would end up in a server's log. */
bool welcome_greet(const struct invocation *in, PGconn *db, GError **error);

#endif
