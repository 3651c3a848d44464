#include "web/connections.h"

#include "common/limits.h"
#include "web/call.h"

enum {
    REVIEW_MS = 250,
    FULL_MS = 20,
    SPARE_CONNECTIONS = 8, /* Kore stops accepting at its limit, and closes only at the end of a round */
    SMALL_BYTES = 4 << 10, /* closing a connection that holds no more would gain nothing */
};

typedef size_t measure(const struct connection *connection);

struct http_request *connections_request(const struct connection *connection)
{
    struct http_request *request, *newest = NULL;
    TAILQ_FOREACH (request, &connection->http_requests, olist)
        newest = request;
    return newest;
}

struct call *connections_call(const struct connection *connection)
{
    const struct http_request *request = connections_request(connection);
    return request ? request->hdlr_extra : NULL;
}

/* Kore's own channel to its parent is a connection too. */
static bool is_stranger(const struct connection *connection)
{
    if (connection->proto != CONN_PROTO_HTTP ||
        (peer_of(connection)->is_members && !TAILQ_EMPTY(&connection->send_queue)))
        return false;
    const struct call *call = connections_call(connection);
    return !call || !(call->caller.member || peer_of(connection)->is_uploading);
}

static size_t incoming(const struct connection *connection)
{
    const struct peer *peer = peer_of(connection);
    bool is_idle = TAILQ_EMPTY(&connection->http_requests) && connection->rnb->s_off == 0;
    return is_idle || peer->discard_until ? 0 : peer->held;
}

static size_t outgoing(const struct connection *connection)
{
    const struct call *call = connections_call(connection);
    size_t bytes = call && call->result ? PQresultMemorySize(call->result) : 0;
    struct netbuf *buffer;
    TAILQ_FOREACH (buffer, &connection->send_queue, list)
        bytes += buffer->flags & NETBUF_IS_STREAM ? 0 : buffer->m_len;
    return bytes;
}

static size_t total(const struct connection_list *list, measure *bytes_of)
{
    size_t bytes = 0;
    struct connection *connection;
    TAILQ_FOREACH (connection, list, list)
        bytes += is_stranger(connection) ? bytes_of(connection) : 0;
    return bytes;
}

static void keep_within(size_t limit, measure *bytes_of)
{
    size_t bytes = total(&connections, bytes_of);
    for (struct connection *oldest = TAILQ_FIRST(&connections), *next; oldest && bytes > limit;
         oldest = next) {
        next = TAILQ_NEXT(oldest, list);
        size_t its = is_stranger(oldest) ? bytes_of(oldest) : 0;
        if (its > SMALL_BYTES) {
            bytes -= its;
            kore_connection_disconnect(oldest);
        }
    }
}

static void on_review(G_GNUC_UNUSED void *unused, G_GNUC_UNUSED uint64_t now)
{
    keep_within(LIMIT_INCOMING_BYTES, incoming);
    keep_within(LIMIT_OUTGOING_BYTES, outgoing);
}

void connections_start(void)
{
    kore_timer_add(on_review, REVIEW_MS, NULL, 0);
}

void connections_admit(struct connection *connection)
{
    connection->hdlr_extra = kore_calloc(1, sizeof(struct peer));
    if (worker_active_connections + SPARE_CONNECTIONS < worker_max_connections)
        return;
    struct connection *oldest;
    TAILQ_FOREACH (oldest, &connections, list)
        if (is_stranger(oldest))
            break;
    if (oldest && oldest != connection)
        kore_connection_disconnect(oldest);
}

void connections_renew(struct connection *connection)
{
    *peer_of(connection) = (struct peer){0};
    if (connection->state == CONN_STATE_DISCONNECTING)
        return;
    TAILQ_REMOVE(&connections, connection, list);
    TAILQ_INSERT_TAIL(&connections, connection, list);
}

bool connections_hold(struct connection *connection, size_t bytes)
{
    static size_t unreviewed;
    static uint64_t full_until;
    if (!is_stranger(connection))
        return true;
    peer_of(connection)->held += bytes;
    unreviewed += bytes;
    if (bytes <= SMALL_BYTES || unreviewed < LIMIT_INCOMING_BYTES / 8)
        return true;
    if (kore_time_ms() < full_until)
        return false;
    keep_within(LIMIT_INCOMING_BYTES, incoming);
    /* What was closed in this round has yet to be freed. */
    if (total(&disconnected, incoming) > LIMIT_INCOMING_BYTES / 2) {
        full_until = kore_time_ms() + FULL_MS;
        return false;
    }
    unreviewed = 0;
    return connection->state != CONN_STATE_DISCONNECTING;
}
