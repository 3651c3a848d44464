/* One row for each sitting, to check codes and payments against a platform's list. */
#include "web/csv_writer.h"
#include "web/handlers.h"
#include "web/reply.h"
#include "web/stream.h"

enum {
    PAGE_ROWS = 5000
};

static void fetch_page(struct call *call);

/* The query's first column is the key that pages go by. The others are the file's, as text. */
static void send_page(struct call *call)
{
    int64_t *last = call->state;
    int rows = PQntuples(call->result), columns = PQnfields(call->result);
    g_autoptr(GString) csv = g_string_new(NULL);
    for (int row = *last ? 0 : -1; row < rows; row++)
        for (int column = 1; column < columns; column++) {
            csv_append_text(csv,
                            row < 0 ? PQfname(call->result, column) : PQgetvalue(call->result, row, column));
            g_string_append(csv, column + 1 < columns ? "," : "\r\n");
        }
    if (rows > 0)
        *last = db_integer(db_field(call->result, rows - 1, 0));
    if (csv->len > 0)
        stream_send(call, csv->str, csv->len, rows == PAGE_ROWS ? fetch_page : stream_end);
    else
        stream_end(call);
}

static void fetch_page(struct call *call)
{
    call_query(call,
               DB_QUERY("export_sittings", db_pass_integer(call->ids[0]),
                        db_pass_integer(*(int64_t *)call->state), db_pass_integer(PAGE_ROWS)),
               send_page);
}

static void begin_file(struct call *call)
{
    call_keep(call, g_new0(int64_t, 1), g_free);
    reply_as_attachment(call, db_column(call->result, 0, "name").data,
                        db_integer(db_column(call->result, 0, "simulated")), "-sittings.csv");
    if (stream_begin(call, "text/csv; charset=utf-8", STREAM_UNKNOWN_SIZE))
        fetch_page(call);
}

void sittings_export(struct call *call)
{
    call_query(call, DB_QUERY("study_parameters", db_pass_integer(call->ids[0])), begin_file);
}
