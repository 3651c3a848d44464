/* Database connections on Kore's event loop, which never block it.
 *
 * Kore's own kore_pgsql connects and cancels with blocking calls, cancels a write when its client leaves, and
 * keeps dead connections in its pool after PostgreSQL restarts. */
#ifndef WEB_POOL_H
#define WEB_POOL_H

#include "db/rows.h"

/* Gets the payload of each notification on the channel `study`, or NULL when some may have been missed. */
typedef void pool_listener(const char *payload);
void pool_start(pool_listener *listener);

/* Takes `result`, which is NULL if the database could not be reached. */
typedef void pool_done(void *context, PGresult *result);

struct pool_request;

/* Take the query and run it. `done` is called once, and never from within pool_submit.
 *
 * Queries that need the same lock should have the same `group`, other than 0. Groups take turns, on one
 * connection each, so that a study that is crowded, or locked for long, holds up no other. The queries of a
 * turn may share a transaction. */
struct pool_request *pool_submit(struct db_query *query, pool_done *done, void *context);

/* Don't call `done`. The query still runs to its end, unless very many are waiting to begin. */
void pool_abandon(struct pool_request *request);

#endif
