/* Every answer as CSV, a page of rows at a time, in a form that the import reads back. */
#include "common/study.h"
#include "web/csv_layout.h"
#include "web/csv_writer.h"
#include "web/designs.h"
#include "web/handlers.h"
#include "web/reply.h"
#include "web/stream.h"

/* A page takes about as long to write whatever the number of parameters. */
enum {
    PAGE_VALUES = 4000
};

struct sheet {
    json_t *described;
    struct parameters parameters;
    bool real_ids;
    int64_t last;
};

static void sheet_free(void *sheet)
{
    json_decref(((struct sheet *)sheet)->described);
    g_free(sheet);
}

static void append_number(GString *csv, const char *before, double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(csv, before);
    g_string_append_len(csv, digits, snprintf(digits, sizeof digits, "%.15g", value));
}

/* With `in_json`, the design is part of a quoted cell of JSON. */
static void append_design(GString *csv, const char *before, const struct parameters *parameters,
                          const double *unit, bool in_json)
{
    for (size_t i = 0; i < parameters->count; i++, before = ",") {
        const struct parameter *p = &parameters->at[i];
        double number = parameter_from_unit(p, unit[i]);
        if (p->type <= PARAMETER_INTEGER) {
            append_number(csv, before, number);
            continue;
        }
        json_auto_t *value = parameter_value(p, number);
        g_string_append(csv, before);
        if (p->choices && !in_json) {
            csv_append_text(csv, json_string_value(value));
            continue;
        }
        g_autofree char *json = json_dumps(value, JSON_ENCODE_ANY);
        g_autoptr(GString) quoted = g_string_new(json);
        g_string_replace(quoted, "\"", "\"\"", 0);
        g_string_append(csv, quoted->str);
    }
}

/* A slider's ends stand in the columns of a pair's left and right. */
static void append_row(GString *csv, const struct parameters *parameters, const PGresult *rows, int row)
{
    double points[BO_MAX_POINTS * BO_MAX_PARAMETERS];
    size_t n = parameters->count,
           count = db_doubles(db_column(rows, row, "points"), points, G_N_ELEMENTS(points)) / n;
    csv_append_text(csv, db_column(rows, row, "worker").data);
    append_design(csv, ",", parameters, points, false);
    append_design(csv, ",", parameters, points + (count - 1) * n, false);
    append_number(csv, ",", db_double(db_column(rows, row, "value")));
    if (task_type_parse(db_column(rows, row, "type").data) == BO_SLIDER) {
        for (size_t i = 0; i < count; i++)
            append_design(csv, i ? "],[" : ",\"[[", parameters, points + i * n, true);
        append_number(csv, "]]\",", db_double(db_column(rows, row, "start")));
    } else {
        g_string_append(csv, ",,");
    }
    struct db_value elapsed = db_column(rows, row, "elapsed_ms");
    g_string_append_c(csv, ',');
    if (elapsed.data)
        append_number(csv, "", db_integer(elapsed));
    g_string_append(csv, db_integer(db_column(rows, row, "counted")) ? ",1\r\n" : ",0\r\n");
}

static void fetch_page(struct call *call);

static void send_page(struct call *call)
{
    struct sheet *sheet = call->state;
    g_autoptr(GString) csv = g_string_new(NULL);
    int rows = PQntuples(call->result);
    for (int row = 0; row < rows; row++)
        append_row(csv, &sheet->parameters, call->result, row);
    if (rows == 0) {
        stream_end(call);
        return;
    }
    sheet->last = db_integer(db_column(call->result, rows - 1, "id"));
    stream_send(call, csv->str, csv->len, fetch_page);
}

static void fetch_page(struct call *call)
{
    const struct sheet *sheet = call->state;
    call_query(call,
               DB_QUERY("export_answers", db_pass_integer(call->ids[0]), db_pass_integer(sheet->last),
                        db_pass_integer(PAGE_VALUES / sheet->parameters.count),
                        db_pass_bool(sheet->real_ids)),
               send_page);
}

static void append_columns(GString *csv, const struct parameters *parameters, size_t first, size_t end)
{
    for (size_t column = first; column < end; column++) {
        g_autofree char *name = layout_column_name(parameters, column);
        g_string_append(csv, csv->len ? "," : "");
        csv_append_text(csv, name);
    }
}

static void send_header(struct call *call)
{
    struct sheet *sheet = call->state;
    sheet->described = design_parameters(call, &sheet->parameters);
    g_autoptr(GString) csv = g_string_new(NULL);
    append_columns(csv, &sheet->parameters, COLUMN_WORKER, COLUMN_ANSWER);
    append_columns(csv, &sheet->parameters, COLUMN_DESIGNS, COLUMN_DESIGNS + 2 * sheet->parameters.count);
    append_columns(csv, &sheet->parameters, COLUMN_ANSWER, COLUMN_DESIGNS);
    g_string_append(csv, "\r\n");
    reply_as_attachment(call, db_column(call->result, 0, "name").data,
                        db_integer(db_column(call->result, 0, "simulated")), "-answers.csv");
    if (stream_begin(call, "text/csv; charset=utf-8", STREAM_UNKNOWN_SIZE))
        stream_send(call, csv->str, csv->len, fetch_page);
}

void answers_export(struct call *call)
{
    struct sheet *sheet = g_new0(struct sheet, 1);
    call_keep(call, sheet, sheet_free);
    sheet->real_ids = argument_real_ids(call);
    if (!call->error)
        call_query(call, DB_QUERY("study_parameters", db_pass_integer(call->ids[0])), send_header);
}
