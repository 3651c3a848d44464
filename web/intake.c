#include "web/intake.h"

#include "common/limits.h"
#include "web/call.h"
#include "web/connections.h"
#include "web/headers.h"
#include "web/routes.h"

enum {
    SLOWEST_BYTES_PER_MS = 20,
    DISCARD_BYTES = 8192,
    DISCARD_MS = 60000,
};

static int discard(struct netbuf *buffer)
{
    buffer->s_off = 0;
    return kore_time_ms() < peer_of(buffer->owner)->discard_until ? KORE_RESULT_OK : KORE_RESULT_ERROR;
}

static void discard_the_rest(struct connection *connection)
{
    peer_of(connection)->discard_until = kore_time_ms() + DISCARD_MS;
    net_recv_reset(connection, DISCARD_BYTES, discard);
}

static int refuse_headers(struct connection *connection)
{
    static const char reply[] = "HTTP/1.1 431 Request Header Fields Too Large\r\n"
                                "connection: close\r\ncontent-length: 0\r\n\r\n";
    discard_the_rest(connection);
    net_send_queue(connection, reply, strlen(reply));
    return net_send_flush(connection);
}

/* Put `head` in place of the buffer's first `size` bytes, if it fits. */
static bool replace_head(struct netbuf *buffer, size_t size, const GString *head)
{
    size_t rest = buffer->s_off - size;
    if (head->len + rest > buffer->b_len)
        return false;
    memmove(buffer->buf + head->len, buffer->buf + size, rest);
    memcpy(buffer->buf, head->str, head->len);
    buffer->s_off = head->len + rest;
    return true;
}

/* Kore would answer requests that are sent without waiting in any order, and keep every reply that is not
 * read. */
static bool is_answering(const struct connection *connection)
{
    const struct call *call = connections_call(connection);
    const struct netbuf *unsent = TAILQ_LAST(&connection->send_queue, netbuf_head);
    return (call && !call->replied) || (unsent && unsent->b_len > 0);
}

/* `body_bytes` came along with the headers. */
static int open_request(struct connection *connection, size_t body_bytes)
{
    struct http_request *newest = connections_request(connection);
    if (!newest || newest->hdlr_extra || newest->flags & HTTP_REQUEST_DELETE)
        return KORE_RESULT_OK; /* Kore has refused it */
    /* With more bytes than the stated length, Kore's count wraps around and it would read without end. */
    if (newest->http_body_length > 0 && body_bytes > newest->http_body_length)
        return KORE_RESULT_ERROR;
    if (newest->http_body && !connections_hold(connection, newest->http_body_length))
        return KORE_RESULT_ERROR;
    if (!(newest->flags & HTTP_REQUEST_COMPLETE)) {
        connection->http_start = kore_time_ms();
        connection->http_timeout += newest->http_body_length / SLOWEST_BYTES_PER_MS;
    }
    call_open(newest);
    return KORE_RESULT_OK;
}

static int receive_headers(struct netbuf *buffer)
{
    struct connection *connection = buffer->owner;
    const uint8_t *end = memmem(buffer->buf, buffer->s_off, "\r\n\r\n", 4);
    if (is_answering(connection))
        return KORE_RESULT_ERROR;
    if (!end)
        return buffer->s_off < buffer->b_len ? KORE_RESULT_OK : refuse_headers(connection);
    size_t size = end + 4 - buffer->buf, body_bytes = buffer->s_off - size;
    g_autoptr(GString) head = headers_tidy((const char *)buffer->buf, size);
    if (!replace_head(buffer, size, head))
        return refuse_headers(connection);
    return http_header_recv(buffer) == KORE_RESULT_OK ? open_request(connection, body_bytes)
                                                      : KORE_RESULT_ERROR;
}

static int read_headers(struct connection *connection, size_t *size)
{
    connection->rnb->cb = receive_headers; /* Kore puts its own parser back after every request */
    *size = 0;
    if (net_read(connection, size) != KORE_RESULT_OK)
        return KORE_RESULT_ERROR;
    if (*size > 0 && connection->rnb->s_off == 0) {
        connections_renew(connection);
        connection->idle_timer.length = http_keepalive_time * 1000;
        connection->http_start = kore_time_ms();
        connection->http_timeout = LIMIT_HEADER_MS;
    }
    return *size == 0 || connections_hold(connection, *size) ? KORE_RESULT_OK : KORE_RESULT_ERROR;
}

static int read_socket(struct connection *connection, size_t *size)
{
    if (connection->state == CONN_STATE_DISCONNECTING)
        return KORE_RESULT_ERROR;
    if (connection->rnb->cb == http_header_recv || connection->rnb->cb == receive_headers)
        return read_headers(connection, size);
    /* A body stays in the network until its sender has been let in. */
    const struct call *call = connections_call(connection);
    peer_of(connection)->is_paused = connection->rnb->cb != discard && call && call->suspended;
    if (!peer_of(connection)->is_paused)
        return net_read(connection, size);
    connection->evt.flags &= ~KORE_EVENT_READ;
    return KORE_RESULT_OK;
}

static void read_on(struct connection *connection)
{
    if (!peer_of(connection)->is_paused)
        return;
    connection->evt.flags |= KORE_EVENT_READ;
    if (net_recv_flush(connection) != KORE_RESULT_OK)
        kore_connection_disconnect(connection);
}

void intake_connect(struct connection *connection)
{
    connection->proto = CONN_PROTO_HTTP;
    connection->read = read_socket;
    connection->idle_timer.length = LIMIT_HEADER_MS;
    net_recv_queue(connection, http_header_max, NETBUF_CALL_CB_ALWAYS, http_header_recv);
    connections_admit(connection);
}

void intake_accept_body(struct http_request *request)
{
    static const char go_on[] = "HTTP/1.1 100 Continue\r\n\r\n";
    struct connection *connection = request->owner;
    const char *expectation;
    peer_of(connection)->is_uploading = connections_call(connection)->route->body >= BODY_FILE;
    if (request->http_body_fd != -1 && !connections_hold(connection, request->http_body_length))
        kore_connection_disconnect(connection);
    if (http_request_header(request, "expect", &expectation)) {
        net_send_queue(connection, go_on, strlen(go_on));
        net_send_flush(connection);
    }
    read_on(connection);
}

void intake_skip_body(struct http_request *request)
{
    request->flags |= HTTP_REQUEST_COMPLETE;
    discard_the_rest(request->owner);
    read_on(request->owner);
}
