#include "web/stream.h"

#include "web/reply.h"

static bool is_chunked(const struct http_request *request)
{
    return request->flags & HTTP_REQUEST_NO_CONTENT_LENGTH && !(request->flags & HTTP_VERSION_1_0);
}

bool stream_begin(struct call *call, const char *type, size_t size)
{
    struct http_request *request = call->request;
    struct connection *connection = request->owner;
    if (size == STREAM_UNKNOWN_SIZE)
        request->flags |= HTTP_REQUEST_NO_CONTENT_LENGTH;
    if (is_chunked(request))
        http_response_header(request, "transfer-encoding", "chunked");
    http_response_header(request, "x-accel-buffering", "no");
    bool has_body = request->method != HTTP_METHOD_HEAD;
    if (has_body)
        connection->flags |= CONN_IS_BUSY;
    reply_bytes(call, HTTP_STATUS_OK, type, NULL, size);
    /* Kore would close a connection that is not to be kept alive as soon as the first piece had left. */
    if (has_body) {
        call->close_after_stream = connection->flags & CONN_CLOSE_EMPTY || call->body_skipped;
        connection->flags &= ~CONN_CLOSE_EMPTY;
    }
    return has_body;
}

static int on_sent(struct netbuf *marker)
{
    call_resume(marker->extra);
    return KORE_RESULT_OK;
}

void stream_send(struct call *call, const void *data, size_t size, call_step *then)
{
    struct connection *connection = call->request->owner;
    char length[32];
    if (is_chunked(call->request))
        net_send_queue(connection, length, g_snprintf(length, sizeof length, "%zx\r\n", size));
    net_send_queue(connection, data, size);
    if (is_chunked(call->request))
        net_send_queue(connection, "\r\n", 2);

    struct netbuf *marker;
    net_send_stream(connection, NULL, 0, on_sent, &marker);
    marker->extra = call;
    call_suspend(call, then);
    if (!net_send_flush(connection))
        kore_connection_disconnect(connection);
}

void stream_end(struct call *call)
{
    struct connection *connection = call->request->owner;
    if (is_chunked(call->request))
        net_send_queue(connection, "0\r\n\r\n", 5);
    connection->flags &= ~CONN_IS_BUSY;
    if (call->close_after_stream)
        connection->flags |= CONN_CLOSE_EMPTY;
    else
        http_start_recv(connection);
}

struct download {
    int64_t file, size, sent;
};

static void fetch_chunk(struct call *call);

static void send_chunk(struct call *call)
{
    struct download *download = call->state;
    struct db_value chunk = db_field(call->result, 0, 0);
    download->sent += chunk.size;
    stream_send(call, chunk.data, chunk.size, download->sent < download->size ? fetch_chunk : stream_end);
    g_clear_pointer(&call->result, PQclear); /* a slow reader need not hold two copies */
}

static void fetch_chunk(struct call *call)
{
    const struct download *download = call->state;
    call_query(call, DB_QUERY("read_chunk", db_pass_integer(download->file), db_pass_integer(download->sent)),
               send_chunk);
}

bool stream_is_ready(const struct call *call)
{
    return db_column(call->result, 0, "id").data != NULL;
}

void stream_download(struct call *call)
{
    if (!stream_is_ready(call)) {
        reply_pending(call);
        return;
    }
    struct download *download = g_new0(struct download, 1);
    download->file = db_integer(db_column(call->result, 0, "id"));
    download->size = db_integer(db_column(call->result, 0, "size"));
    call_keep(call, download, g_free);
    if (stream_begin(call, db_column(call->result, 0, "media_type").data, download->size))
        fetch_chunk(call);
}
