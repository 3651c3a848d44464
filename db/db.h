/* Blocking use of the database, for the engine and for `crowdtune serve`. web/pool.h does not block. */
#ifndef DB_DB_H
#define DB_DB_H

#include "common/error.h"
#include "db/rows.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PGconn, PQfinish)

/* Begin connecting to CROWDTUNE_DATABASE_URL, as PQconnectStart does. Run DB_SESSION_SETUP before any query.
 */
PGconn *db_connect_start(void);

/* Every query goes by an index. Fixing that spares replanning, and keeps a plan that was made for an empty
 * table from scanning a full one. An answer is acknowledged only once it is on the disk, whatever the
 * server's default. The server, too, is to notice a machine that vanishes, and free its locks and jobs. */
#define DB_SESSION_SETUP                                                                                     \
    "SET search_path = crowdtune, public; SET client_min_messages = warning; SET jit = off; "                \
    "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; "                                   \
    "SET enable_mergejoin = off; SET extra_float_digits = 1; "                                               \
    "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3; "          \
    "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = "    \
    "'off'"

/* Returns NULL on failure. */
PGconn *db_connect(GError **error);

/* Run the query and free it. Returns NULL on failure. */
PGresult *db_fetch(PGconn *db, struct db_query *query, GError **error);

/* The same, where the result is of no interest. */
bool db_run(PGconn *db, struct db_query *query, GError **error);

/* The same, for a function that returns JSON. *json is left NULL if it returns null. */
bool db_fetch_json(PGconn *db, struct db_query *query, json_t **json, GError **error);

/* The same, for one that returns a boolean. Null reads as false. */
bool db_fetch_flag(PGconn *db, struct db_query *query, bool *flag, GError **error);

/* Run statements that take no arguments. */
bool db_execute(PGconn *db, const char *sql, GError **error);

/* How many migrations the database has had: 0 if it is not crowdtune's yet. */
bool db_read_version(PGconn *db, unsigned *version, GError **error);

/* Fails if `what`, such as "the database", is of a version that this program does not
 * know. */
bool db_expect_known(const char *what, unsigned version, GError **error);

/* Under a lock and in one transaction, apply the migrations that the database lacks and bring its functions
 * up to date. Refuses a database that a newer version has migrated. */
bool db_migrate(PGconn *db, GError **error);

#endif
