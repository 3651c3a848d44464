/* Sending a study's archive. The database writes its lines, a page at a time. */
#include "web/access.h"
#include "web/archive_records.h"
#include "web/handlers.h"
#include "web/reply.h"
#include "web/stream.h"

struct packing {
    json_t *parts; /* as plan_archive gives them */
    size_t part;
    int64_t after;
    bool real_ids;
};

enum {
    BEFORE_ALL = -1
};

static void packing_free(void *state)
{
    struct packing *packing = state;
    json_decref(packing->parts);
    g_free(packing);
}

static void fetch_page(struct call *call);

static void send_page(struct call *call)
{
    struct packing *packing = call->state;
    const char *head = member_text(json_array_get(packing->parts, packing->part), "head");
    int rows = PQntuples(call->result);
    g_autoptr(GString) page = g_string_new(NULL);
    if (head && packing->after == BEFORE_ALL)
        g_string_append_printf(page, "%s\n", head);
    for (int row = 0; row < rows; row++)
        g_string_append_c(g_string_append(page, db_column(call->result, row, "line").data), '\n');
    packing->after = rows ? db_integer(db_column(call->result, rows - 1, "key")) : BEFORE_ALL;
    packing->part += rows == 0;
    if (page->len > 0)
        stream_send(call, page->str, page->len, fetch_page);
    else
        fetch_page(call);
}

static void fetch_page(struct call *call)
{
    static const char end[] = "{\"record\":\"end\"}\n";
    const struct packing *packing = call->state;
    const json_t *part = json_array_get(packing->parts, packing->part);
    if (part)
        call_query(call,
                   DB_QUERY("archive_lines", db_pass_text(member_text(part, "record")),
                            db_pass_integer(member_integer(part, "target")), db_pass_integer(packing->after),
                            db_pass_integer(member_integer(part, "last")), db_pass_bool(packing->real_ids)),
                   send_page);
    else
        stream_send(call, end, strlen(end), stream_end);
}

static void begin_file(struct call *call)
{
    static const char first[] =
        "{\"format\":\"" ARCHIVE_FORMAT "\",\"version\":" G_STRINGIFY(ARCHIVE_VERSION) "}\n";
    struct packing *packing = call->state;
    packing->parts = db_json(db_column(call->result, 0, "parts"));
    reply_as_attachment(call, db_column(call->result, 0, "name").data,
                        db_integer(db_column(call->result, 0, "simulated")), ".crowdtune");
    if (stream_begin(call, "application/x-ndjson", STREAM_UNKNOWN_SIZE))
        stream_send(call, first, strlen(first), fetch_page);
}

void archive_export(struct call *call)
{
    struct packing *packing = g_new(struct packing, 1);
    *packing = (struct packing){.after = BEFORE_ALL, .real_ids = argument_real_ids(call)};
    call_keep(call, packing, packing_free);
    if (!call->error)
        call_query(call,
                   DB_QUERY("plan_archive", access_pass_caller(call), db_pass_integer(call->ids[0]),
                            db_pass_integer(ARCHIVE_MOST_STUDIES)),
                   begin_file);
}
