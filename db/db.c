#include "db/db.h"

/* The URL, as `dbname`, overrides what comes before it. A database machine that vanishes is noticed within
 * half a minute, where TCP by itself would take hours. */
static const char *const keywords[] = {
    "connect_timeout", "keepalives_idle", "keepalives_interval",       "tcp_user_timeout",
    "dbname",          "client_encoding", "fallback_application_name", NULL};

/* After a crash, PostgreSQL has three lines for every connection. Their callers report the loss themselves.
 */
static void ignore_notice(G_GNUC_UNUSED void *unused, G_GNUC_UNUSED const char *message)
{
}

static PGconn *connect_with(PGconn *(*connect)(const char *const *, const char *const *, int))
{
    const char *const values[] = {
        "10", "10", "5", "25000", g_getenv("CROWDTUNE_DATABASE_URL"), "UTF8", g_get_prgname(), NULL};
    PGconn *db = connect(keywords, values, true);
    PQsetNoticeProcessor(db, ignore_notice, NULL);
    return db;
}

PGconn *db_connect_start(void)
{
    return connect_with(PQconnectStartParams);
}

PGconn *db_connect(GError **error)
{
    g_autoptr(PGconn) db = connect_with(PQconnectdbParams);
    if (PQstatus(db) != CONNECTION_OK) {
        error_set(error, ERROR_UNAVAILABLE, "could not connect to the database: %s", PQerrorMessage(db));
        return NULL;
    }
    return db_execute(db, DB_SESSION_SETUP, error) ? g_steal_pointer(&db) : NULL;
}

PGresult *db_fetch(PGconn *db, struct db_query *query, GError **error)
{
    g_autoptr(PGresult) result = db_query_send(query, db) ? PQgetResult(db) : NULL;
    db_query_free(query);
    /* A commit that fails does so after the rows have come. */
    for (PGresult *later; result && (later = PQgetResult(db));) {
        PQclear(result);
        result = later;
    }
    return db_check(result, error) ? g_steal_pointer(&result) : NULL;
}

bool db_run(PGconn *db, struct db_query *query, GError **error)
{
    g_autoptr(PGresult) result = db_fetch(db, query, error);
    return result != NULL;
}

bool db_fetch_json(PGconn *db, struct db_query *query, json_t **json, GError **error)
{
    g_autoptr(PGresult) result = db_fetch(db, query, error);
    *json = result ? db_json(db_field(result, 0, 0)) : NULL;
    return result != NULL;
}

bool db_fetch_flag(PGconn *db, struct db_query *query, bool *flag, GError **error)
{
    g_autoptr(PGresult) result = db_fetch(db, query, error);
    *flag = result && db_integer(db_field(result, 0, 0));
    return result != NULL;
}

bool db_execute(PGconn *db, const char *sql, GError **error)
{
    g_autoptr(PGresult) result = PQexec(db, sql);
    return db_check(result, error);
}
