/* Where in design space the latest answers lie, for drawing on a map. */
#include "common/study.h"
#include "web/handlers.h"
#include "web/reply.h"

enum {
    MOST_MARKS = 1000,
    EQUAL = 3
};

static json_t *mark(const PGresult *rows, int row, double *points)
{
    size_t n = db_integer(db_column(rows, row, "parameters"));
    double value = db_double(db_column(rows, row, "value"));
    struct bo_task task = {
        .type = task_type_parse(db_column(rows, row, "type").data),
        .count = db_doubles(db_column(rows, row, "points"), points, BO_MAX_POINTS * n) / n,
        .points = points,
    };
    if (task.type == BO_PAIR) {
        bool right = value > EQUAL;
        return json_pack("{ss so so sb}", "type", "pair", "chosen", json_numbers(points + right * n, n),
                         "other", json_numbers(points + !right * n, n), "tie", value == EQUAL);
    }
    double chosen[BO_MAX_PARAMETERS];
    bo_slider_design(&task, n, value, chosen);
    return json_pack("{ss so sb}", "type", "slider", "chosen", json_numbers(chosen, n), "tie", false);
}

static void send_marks(struct call *call)
{
    double points[BO_MAX_POINTS * BO_MAX_PARAMETERS];
    json_auto_t *reply = json_pack("{s[]}", "marks");
    for (int row = 0; db_column(call->result, row, "type").data; row++)
        json_array_append_new(json_object_get(reply, "marks"), mark(call->result, row, points));
    /* Four digits place a mark to within a pixel. */
    g_autofree char *text = json_dumps(reply, JSON_COMPACT | JSON_REAL_PRECISION(4));
    reply_bytes(call, HTTP_STATUS_OK, "application/json", text, strlen(text));
}

void marks_list(struct call *call)
{
    call_query(call, DB_QUERY("latest_answers", db_pass_integer(call->ids[0]), db_pass_integer(MOST_MARKS)),
               send_marks);
}
