#include "fuzz/support.h"

#include <sys/mman.h>

#include <gsl/gsl_errno.h>
#include <sodium.h>

#include "web/connections.h"
#include "web/routes.h"
#include "web/subjects.h"

static const uint8_t *unread;

int LLVMFuzzerInitialize(G_GNUC_UNUSED int *count, G_GNUC_UNUSED char ***arguments)
{
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    gsl_set_error_handler_off();
    g_assert(sodium_init() >= 0 && subjects_load(NULL));
    return 0;
}

struct call *fuzz_call(const uint8_t *data, size_t size)
{
    static const struct route route = {.access = ACCESS_OWNER};
    static struct connection connection;
    static struct http_request request;
    static struct call call;
    json_decref(call.body);
    g_clear_error(&call.error);
    unread = data;
    request = (struct http_request){.owner = &connection, .host = "localhost:1", .http_body_length = size};
    TAILQ_INIT(&request.req_headers);
    call = (struct call){.request = &request, .route = &route};
    return &call;
}

int fuzz_file(const uint8_t *data, size_t size)
{
    static int file = -1;
    if (file < 0)
        file = memfd_create("input", 0);
    g_assert(ftruncate(file, 0) == 0 && pwrite(file, data, size, 0) == (ssize_t)size);
    return file;
}

void fuzz_expect_refusal(const GError *error)
{
    g_assert(error && error->code >= ERROR_MALFORMED && error->code < ERROR_INTERNAL);
    g_assert(*error->message && g_utf8_validate(error->message, -1, NULL));
}

void fuzz_expect_sound(const Batch *batch)
{
    for (size_t i = 0; i < json_array_size(batch->items); i++)
        g_assert(json_object_size(json_array_get(batch->items, i)) > 0);
    for (size_t i = 0; i < batch->points->len; i++)
        g_assert(g_array_index(batch->points, double, i) >= 0 &&
                 g_array_index(batch->points, double, i) <= 1);
}

/* The rest stands in for web/call.c, web/connections.c and Kore. */

ssize_t call_read(struct call *call, void *buffer, size_t room)
{
    size_t size = MIN(room, call->request->http_body_length);
    memcpy(buffer, unread, size);
    unread += size;
    call->request->http_body_length -= size;
    return size;
}

const char *call_header(const struct call *call, const char *name)
{
    const struct http_header *header;
    TAILQ_FOREACH (header, &call->request->req_headers, list)
        if (g_str_equal(header->header, name))
            return header->value;
    return NULL;
}

char *call_argument(G_GNUC_UNUSED const struct call *call, G_GNUC_UNUSED const char *name)
{
    return NULL;
}

bool connections_hold(G_GNUC_UNUSED struct connection *connection, G_GNUC_UNUSED size_t bytes)
{
    return true;
}

void http_response_header(G_GNUC_UNUSED struct http_request *request, G_GNUC_UNUSED const char *name,
                          const char *value)
{
    g_assert(!strpbrk(value, "\r\n"));
}
