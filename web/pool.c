#include "web/pool.h"

#include <sys/epoll.h>

#include "db/db.h"
#include "web/kore.h"
#include "web/pipeline.h"
#include "web/turns.h"

enum {
    CONNECTIONS = 9, /* the first only listens, since a busy one would hold notifications back */
    TICK_MS = 250,
    PATIENCE_MS = 5000, /* long enough for a restart of PostgreSQL to go unnoticed */
    LONG_QUEUE = 1000,
};

static const struct turn_rules for_a_group = {.at_once = 1, .items = 24};
static const struct turn_rules for_the_rest = {.at_once = 5, .items = 1};

enum state {
    DOWN,
    CONNECTING,
    SETTING_UP,
    BUSY,
    IDLE
};

struct link {
    struct kore_event event; /* first, because Kore passes its address to the handler */
    enum state state;
    uint32_t watched; /* epoll events */
    PGconn *db;
    unsigned group; /* whose turn it is busy with */
    bool is_broken; /* it is dropped later, since that ends requests, which pool_submit must not */
    struct pipeline pipeline;
};

static struct link links[CONNECTIONS];
static struct turns waiting;
static pool_listener *notify;
static bool outage_is_logged;

static void watch(struct link *link, uint32_t events)
{
    /* The socket can change while connecting. */
    if (events != link->watched || link->state == CONNECTING)
        kore_platform_event_schedule(PQsocket(link->db), events, 0, link);
    link->watched = events;
}

static void drop(struct link *link)
{
    if (link->state == CONNECTING && !outage_is_logged) {
        log_line("could not connect to the database: %s", PQerrorMessage(link->db));
        outage_is_logged = true;
    }
    if (link->state == BUSY)
        turns_end(&waiting, link->group);
    link->state = DOWN;
    link->is_broken = false;
    link->watched = 0;
    g_clear_pointer(&link->db, PQfinish);
    pipeline_clear(&link->pipeline);
}

static bool flush(struct link *link)
{
    int unsent = PQflush(link->db);
    if (unsent < 0 || PQstatus(link->db) != CONNECTION_OK)
        return false;
    watch(link, unsent ? EPOLLIN | EPOLLOUT : EPOLLIN);
    return true;
}

static void dispatch(void)
{
    for (struct link *link = links + 1; link < links + CONNECTIONS; link++) {
        const struct pool_request *next = turns_peek(&waiting);
        if (!next || link->state != IDLE)
            continue;
        link->state = BUSY;
        link->group = next->query->group;
        turns_begin(&waiting, &link->pipeline.requests);
        link->is_broken = !pipeline_send(&link->pipeline, link->db) || !flush(link);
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
    link->state = SETTING_UP;
    outage_is_logged = false;
    return PQsetnonblocking(link->db, true) == 0 &&
           PQsendQuery(link->db, link == links ? "LISTEN study" : DB_SESSION_SETUP) && flush(link);
}

static bool go_on_setting_up(struct link *link)
{
    while (!PQisBusy(link->db)) {
        g_autoptr(PGresult) result = PQgetResult(link->db);
        if (result && db_check(result, NULL))
            continue;
        if (result)
            return false;
        link->state = IDLE;
        if (link == links)
            notify(NULL);
        return link == links || PQenterPipelineMode(link->db);
    }
    return true;
}

static bool receive(struct link *link)
{
    if (link->is_broken || !PQconsumeInput(link->db) ||
        (link->state == SETTING_UP && !go_on_setting_up(link)) ||
        !pipeline_receive(&link->pipeline, link->db))
        return false;
    for (PGnotify *notification; (notification = PQnotifies(link->db)); PQfreemem(notification))
        notify(notification->extra);
    if (link->state == BUSY && link->pipeline.requests.length == 0) {
        link->state = IDLE;
        turns_end(&waiting, link->group);
    }
    return flush(link);
}

static void on_event(void *event, G_GNUC_UNUSED int hung_up)
{
    struct link *link = event;
    if (link->state != DOWN && !(link->state == CONNECTING ? go_on_connecting(link) : receive(link)))
        drop(link);
    dispatch();
}

static void give_up_on_overdue(uint64_t now)
{
    for (const struct pool_request *next; (next = turns_peek(&waiting)) && next->deadline < now;) {
        struct pipeline unsent = {0};
        turns_begin(&waiting, &unsent.requests);
        turns_end(&waiting, next->query->group);
        pipeline_clear(&unsent);
    }
}

static void on_tick(G_GNUC_UNUSED void *unused, uint64_t now)
{
    bool reachable = false;
    for (struct link *link = links; link < links + CONNECTIONS; link++) {
        if (link->is_broken)
            drop(link);
        reachable |= link != links && link->state >= BUSY;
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
    if (!reachable)
        give_up_on_overdue(now);
    dispatch();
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
    *request = (struct pool_request){query, done, context, kore_time_ms() + PATIENCE_MS, NULL};
    turns_add(&waiting, query->group, query->group ? for_a_group : for_the_rest, request);
    dispatch();
    return request;
}

void pool_abandon(struct pool_request *request)
{
    if (!request)
        return;
    request->done = NULL;
    /* Callers who ask and leave must not be able to lengthen the queue without end. */
    if (waiting.length > LONG_QUEUE && turns_remove(&waiting, request->query->group, request))
        pipeline_free_request(request);
}
