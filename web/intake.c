#include "web/intake.h"

#include "web/call.h"

enum {
    SLOWEST_BYTES_PER_MS = 20,
    DISCARD_BYTES = 8192
};

/* Kore keeps the first 22 headers, which a browser behind a tunnel exceeds, and refuses a request with any
 * header that is empty or not ASCII. So it is shown only the ones that we read. */
static const char *const kept_headers[] = {
    "accept-encoding:",   "authorization:",     "connection:", "content-length:", "cookie:",
    "x-forwarded-for:",   "x-forwarded-proto:", "expect:",     "host:",           "origin:",
    "transfer-encoding:", "if-none-match:",
};

static bool is_header(const char *line, const char *name)
{
    return g_ascii_strncasecmp(line, name, strlen(name)) == 0;
}

static bool is_kept(const char *line)
{
    for (size_t i = 0; i < G_N_ELEMENTS(kept_headers); i++)
        if (is_header(line, kept_headers[i]))
            return line[strlen(kept_headers[i])] != '\0';
    return false;
}

/* Rewrite the first `size` bytes of the buffer, which end with the blank line. Returns their new number. */
static size_t tidy_headers(struct netbuf *buffer, size_t size)
{
    g_autofree char *text = g_strndup((const char *)buffer->buf, size);
    g_auto(GStrv) lines = g_strsplit(text, "\r\n", -1);
    g_autoptr(GString) tidy = g_string_new(NULL);
    bool has_length = false;
    for (char **line = lines; *line; line++) {
        if (line != lines && !is_kept(g_strchomp(*line)))
            continue;
        has_length |= is_header(*line, "content-length:") || is_header(*line, "transfer-encoding:");
        for (const char *c = *line; *c; c++)
            g_string_append_c(tidy, g_ascii_isprint(*c) ? *c : '_');
        g_string_append(tidy, "\r\n");
    }
    /* Kore answers a POST without a length, such as `curl -X POST`, with 411. */
    g_string_append(tidy, has_length ? "\r\n" : "content-length: 0\r\n\r\n");

    size_t rest = buffer->s_off - size;
    if (tidy->len + rest > buffer->b_len)
        return size;
    memmove(buffer->buf + tidy->len, buffer->buf + size, rest);
    memcpy(buffer->buf, tidy->str, tidy->len);
    buffer->s_off = tidy->len + rest;
    return tidy->len;
}

/* Kore would answer requests that are sent without waiting in any order. */
static bool is_answering(struct connection *connection)
{
    struct http_request *request;
    TAILQ_FOREACH (request, &connection->http_requests, olist)
        if (request->hdlr_extra && !((struct call *)request->hdlr_extra)->replied)
            return true;
    return false;
}

static int receive_headers(struct netbuf *buffer)
{
    struct connection *connection = buffer->owner;
    const uint8_t *end = memmem(buffer->buf, buffer->s_off, "\r\n\r\n", 4);
    if (is_answering(connection))
        return KORE_RESULT_ERROR;
    if (!end)
        return buffer->s_off < buffer->b_len ? KORE_RESULT_OK : KORE_RESULT_ERROR;
    size_t header_bytes = tidy_headers(buffer, end + 4 - buffer->buf);
    size_t body_bytes = buffer->s_off - header_bytes;

    if (http_header_recv(buffer) != KORE_RESULT_OK)
        return KORE_RESULT_ERROR;
    struct http_request *request, *newest = NULL;
    TAILQ_FOREACH (request, &connection->http_requests, olist)
        newest = request;
    if (!newest || newest->hdlr_extra || newest->flags & HTTP_REQUEST_DELETE)
        return KORE_RESULT_OK; /* Kore has refused it */
    /* With more bytes than the stated length, Kore's count wraps around and it would read without end. */
    if (newest->http_body_length > 0 && body_bytes > newest->http_body_length)
        return KORE_RESULT_ERROR;
    if (!(newest->flags & HTTP_REQUEST_COMPLETE)) {
        connection->http_start = kore_time_ms();
        connection->http_timeout += newest->http_body_length / SLOWEST_BYTES_PER_MS;
    }
    call_open(newest);
    return KORE_RESULT_OK;
}

static int read_socket(struct connection *connection, size_t *size)
{
    /* Kore puts its own parser back after every request. */
    if (connection->rnb->cb == http_header_recv)
        connection->rnb->cb = receive_headers;
    return net_read(connection, size);
}

void intake_connect(struct connection *connection)
{
    connection->proto = CONN_PROTO_HTTP;
    connection->read = read_socket;
    connection->idle_timer.length = http_keepalive_time * 1000;
    net_recv_queue(connection, http_header_max, NETBUF_CALL_CB_ALWAYS, http_header_recv);
}

void intake_accept_body(struct http_request *request)
{
    static const char go_on[] = "HTTP/1.1 100 Continue\r\n\r\n";
    const char *expectation;
    if (http_request_header(request, "expect", &expectation)) {
        net_send_queue(request->owner, go_on, strlen(go_on));
        net_send_flush(request->owner);
    }
}

static int discard(struct netbuf *buffer)
{
    buffer->s_off = 0;
    return KORE_RESULT_OK;
}

void intake_skip_body(struct http_request *request)
{
    request->flags |= HTTP_REQUEST_COMPLETE;
    net_recv_reset(request->owner, DISCARD_BYTES, discard);
}
