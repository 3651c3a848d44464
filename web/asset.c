/* Uploads, which go to the database a chunk at a time. The engine checks them and makes their previews. */
#include "common/limits.h"
#include "web/access.h"
#include "web/fields.h"
#include "web/handlers.h"
#include "web/reply.h"
#include "web/routes.h"
#include "web/stream.h"

struct upload {
    int64_t file, stored;
    ssize_t size; /* of the chunk in hand */
    char chunk[CHUNK_BYTES];
};

static void store_chunk(struct call *call)
{
    struct upload *upload = call->state;
    if (upload->stored == 0)
        upload->file = db_integer(db_field(call->result, 0, 0));
    else
        upload->size = call_read(call, upload->chunk, sizeof upload->chunk);
    if (upload->size == 0)
        call_query(call, DB_QUERY("finish_upload", db_pass_integer(upload->file)), reply_created);
    else if (upload->size > 0)
        call_query(call,
                   DB_QUERY("write_chunk", db_pass_integer(upload->file), db_pass_integer(upload->stored),
                            db_pass_bytes(upload->chunk, upload->size)),
                   store_chunk);
    upload->stored += upload->size;
}

/* glTF is a container with this magic, or a JSON object. */
static bool is_model(const char *head)
{
    char start[64] = {0};
    memcpy(start, head, sizeof start - 1);
    return g_str_has_prefix(start, "glTF") || start[strspn(start, "\xEF\xBB\xBF \t\r\n")] == '{';
}

void asset_upload(struct call *call)
{
    size_t size = call->request->http_body_length;
    struct upload *upload = g_new0(struct upload, 1);
    call_keep(call, upload, g_free);
    upload->size = call_read(call, upload->chunk, sizeof upload->chunk);
    if (upload->size < 0)
        return;
    bool model = is_model(upload->chunk);
    if (size == 0)
        error_set(&call->error, ERROR_INVALID, "The file is empty. Send its bytes as the body.");
    else if (model && size > LIMIT_MODEL_BYTES)
        error_set(&call->error, ERROR_TOO_LARGE, "The model has %zu MiB, and the limit is %d MiB.",
                  size >> 20, LIMIT_MODEL_BYTES >> 20);
    else if (call->route->argument)
        call_query(call,
                   DB_QUERY("begin_frame", db_pass_integer(call->ids[0]), db_pass_integer(call->ids[1]),
                            db_pass_integer(size)),
                   store_chunk);
    else
        call_query(call,
                   DB_QUERY("begin_upload", db_pass_text(model ? "model" : "image"), db_pass_integer(size),
                            DB_NULL, access_pass_caller(call)),
                   store_chunk);
}

void asset_preview(struct call *call)
{
    g_autofree char *size = call_argument(call, "size");
    if (size && !g_str_equal(size, "thumb"))
        field_refuse(fields_of(call), "size", "must be thumb, or be left out");
    else
        call_query(
            call,
            DB_QUERY("find_preview", db_pass_integer(call->ids[0]), db_pass_text(size ? size : "preview")),
            stream_download);
}
