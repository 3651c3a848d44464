/* The workers' routes. Each takes a join token or a sitting's secret, and reaches nothing beyond it. */
#include "common/limits.h"
#include "web/fields.h"
#include "web/handlers.h"
#include "web/reply.h"
#include "web/routes.h"
#include "web/stream.h"

enum {
    LONGEST_TRACE = 2000
};

static const char *read_sitting(struct call *call)
{
    return field_text(fields_of(call), "sitting", REQUIRED_TEXT, FIELD_SECRET_LENGTH);
}

void sitting_join(struct call *call)
{
    struct fields body = fields_of(call);
    const char *token = field_text(body, "token", REQUIRED_TEXT, FIELD_SECRET_LENGTH);
    const char *worker = field_text(body, "worker", REQUIRED_TEXT, LIMIT_NAME);
    const char *name = field_text(body, "name", NULL, LIMIT_NAME);
    bool consent = field_flag(body, "consent", false);
    if (!call->error)
        call_query(call,
                   DB_QUERY("join_study", db_pass_text(token), db_pass_text(worker), db_pass_text(name),
                            db_pass_bool(consent)),
                   reply_result);
}

void sitting_relay(struct call *call)
{
    const char *sitting = read_sitting(call);
    if (!call->error)
        call_query(call, DB_QUERY(call->route->argument, db_pass_text(sitting)), reply_result);
}

void sitting_answer(struct call *call)
{
    struct fields body = fields_of(call);
    const char *sitting = read_sitting(call);
    int64_t task = field_id(body, "task", field_any(body, "task"));
    double value =
        field_number(body, "value", REQUIRED_NUMBER, -DBL_MAX, DBL_MAX); /* its range is the task's */
    double elapsed = field_number(body, "elapsed_ms", -1, 0, DBL_MAX);
    const json_t *trace = field_array(body, "trace", LONGEST_TRACE);
    if (!call->error)
        call_query(call,
                   DB_QUERY("store_answer", db_pass_text(sitting), db_pass_integer(task),
                            db_pass_double(value),
                            elapsed < 0 ? DB_NULL : db_pass_integer(fmin(round(elapsed), INT32_MAX)),
                            db_pass_json(trace)),
                   reply_result);
}

void sitting_asset(struct call *call)
{
    struct fields body = fields_of(call);
    const char *sitting = read_sitting(call);
    int64_t asset = field_id(body, "asset", field_any(body, "asset"));
    if (!call->error)
        call_query(call, DB_QUERY("find_sitting_preview", db_pass_text(sitting), db_pass_integer(asset)),
                   stream_download);
}
