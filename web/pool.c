#include "web/pool.h"

#include <sys/epoll.h>

#include "db/db.h"
#include "web/kore.h"
#include "web/turns.h"

enum {
    CONNECTIONS = 9, /* the first only listens, since a busy one would hold notifications back */
    FOR_A_GROUP = 2, /* one that holds the lock, and one that takes it next */
    FOR_THE_REST = 4,
    TICK_MS = 250,
    PATIENCE_MS = 5000, /* long enough for a restart of PostgreSQL to go unnoticed */
};

struct pool_request {
    struct db_query *query;
    pool_done *done;
    void *context;
    uint64_t deadline;
};

enum state {
    DOWN,
    CONNECTING,
    BUSY,
    IDLE
};

struct link {
    struct kore_event event; /* first, because Kore passes its address to the handler */
    enum state state;
    uint32_t watched; /* epoll events */
    PGconn *db;
    struct pool_request *request;
    PGresult *result;
    GHashTable *prepared; /* names of statements */
    char *preparing;      /* the name of the request's, until it is among them */
};

static struct link links[CONNECTIONS];
static struct turns waiting;
static pool_listener *notify;

static void complete(struct pool_request *request, PGresult *result)
{
    if (request && request->done)
        request->done(request->context, result);
    else
        PQclear(result);
    if (!request)
        return;
    turns_end(&waiting, request->query->group);
    db_query_free(request->query);
    g_free(request);
}

static void watch(struct link *link, uint32_t events)
{
    /* The socket can change while connecting. */
    if (events != link->watched || link->state == CONNECTING)
        kore_platform_event_schedule(PQsocket(link->db), events, 0, link);
    link->watched = events;
}

static void drop(struct link *link)
{
    link->state = DOWN;
    link->watched = 0;
    g_clear_pointer(&link->db, PQfinish);
    g_clear_pointer(&link->result, PQclear);
    g_clear_pointer(&link->prepared, g_hash_table_unref);
    g_clear_pointer(&link->preparing, g_free);
    complete(g_steal_pointer(&link->request), NULL);
}

static bool flush(struct link *link)
{
    int unsent = PQflush(link->db);
    if (unsent < 0 || PQstatus(link->db) != CONNECTION_OK)
        return false;
    watch(link, unsent ? EPOLLIN | EPOLLOUT : EPOLLIN);
    return true;
}

/* Only the queries of groups are frequent enough to be worth preparing. */
static bool send_query(struct link *link, const struct db_query *query)
{
    if (!query->group)
        return db_query_send(query, link->db) && flush(link);
    g_autofree char *statement = db_query_statement(query);
    if (g_hash_table_contains(link->prepared, statement))
        return db_query_send_prepared(query, statement, link->db) && flush(link);
    link->preparing = g_steal_pointer(&statement);
    return db_query_prepare(query, link->preparing, link->db) && flush(link);
}

static void dispatch(void)
{
    for (struct link *link = links + 1; link < links + CONNECTIONS; link++) {
        const struct pool_request *next = turns_peek(&waiting);
        if (!next || link->state != IDLE)
            continue;
        if (send_query(link, next->query)) {
            link->state = BUSY;
            link->request = turns_take(&waiting);
        } else {
            drop(link);
        }
    }
}

static bool go_on_connecting(struct link *link)
{
    PostgresPollingStatusType status = PQconnectPoll(link->db);
    if (status == PGRES_POLLING_FAILED)
        return false;
    if (status != PGRES_POLLING_OK) {
        watch(link, status == PGRES_POLLING_READING ? EPOLLIN : EPOLLOUT);
        return true;
    }
    link->state = BUSY;
    link->prepared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return PQsetnonblocking(link->db, true) == 0 &&
           PQsendQuery(link->db, link == links ? "LISTEN study" : DB_SESSION_SETUP) && flush(link);
}

static bool receive(struct link *link)
{
    if (!PQconsumeInput(link->db) || !flush(link))
        return false;
    for (PGnotify *notification; (notification = PQnotifies(link->db)); PQfreemem(notification))
        notify(notification->extra);
    /* Only the last result, which comes after the commit, tells whether the query took effect. */
    while (link->state == BUSY && !PQisBusy(link->db)) {
        PGresult *result = PQgetResult(link->db);
        if (result) {
            PQclear(link->result);
            link->result = result;
            continue;
        }
        if (link->preparing && PQresultStatus(link->result) == PGRES_COMMAND_OK) {
            g_hash_table_add(link->prepared, g_steal_pointer(&link->preparing));
            return send_query(link, link->request->query);
        }
        g_clear_pointer(&link->preparing, g_free);
        link->state = IDLE;
        complete(g_steal_pointer(&link->request), g_steal_pointer(&link->result));
        if (link == links)
            notify(NULL);
    }
    return true;
}

static void on_event(void *event, G_GNUC_UNUSED int hung_up)
{
    struct link *link = event;
    if (link->state != DOWN && !(link->state == CONNECTING ? go_on_connecting(link) : receive(link)))
        drop(link);
    dispatch();
}

static void on_tick(G_GNUC_UNUSED void *unused, uint64_t now)
{
    bool reachable = false;
    for (struct link *link = links; link < links + CONNECTIONS; link++) {
        reachable |= link->state >= BUSY;
        if (link->state != DOWN)
            continue;
        link->event = (struct kore_event){.handle = on_event};
        link->db = db_connect_start();
        link->state = CONNECTING;
        if (PQstatus(link->db) == CONNECTION_BAD)
            drop(link);
        else
            watch(link, EPOLLOUT);
    }
    for (struct pool_request *oldest;
         !reachable && (oldest = turns_peek(&waiting)) && oldest->deadline < now;)
        complete(turns_take(&waiting), NULL);
}

void pool_start(pool_listener *listener)
{
    notify = listener;
    on_tick(NULL, kore_time_ms());
    kore_timer_add(on_tick, TICK_MS, NULL, 0);
}

struct pool_request *pool_submit(struct db_query *query, pool_done *done, void *context)
{
    struct pool_request *request = g_new(struct pool_request, 1);
    *request = (struct pool_request){query, done, context, kore_time_ms() + PATIENCE_MS};
    turns_add(&waiting, query->group, query->group ? FOR_A_GROUP : FOR_THE_REST, request);
    dispatch();
    return request;
}

void pool_abandon(struct pool_request *request)
{
    if (request)
        request->done = NULL;
}
