/* The workers' routes. Each takes a join token or a sitting's secret, and reaches nothing beyond it. */
#include "common/limits.h"
#include "web/access.h"
#include "web/address.h"
#include "web/fields.h"
#include "web/handlers.h"
#include "web/reply.h"
#include "web/routes.h"
#include "web/stream.h"

static const char *read_sitting(struct call *call)
{
    return field_text(fields_of(call), "sitting", REQUIRED_TEXT, FIELD_SECRET_LENGTH);
}

/* Parsed, a body can be large, and thousands of these calls may wait at once. */
static void ask(struct call *call, struct db_query *query, call_step *then)
{
    json_decref(g_steal_pointer(&call->body));
    call_query(call, query, then);
}

/* A sitting's secret begins with its study and a dash. A join token stands for its study whole. */
static void ask_in_turn(struct call *call, const char *secret, struct db_query *query)
{
    g_autofree char *study = g_strndup(secret, strcspn(secret, "-"));
    query->group = g_str_hash(study) << 1 | 1;
    ask(call, query, reply_result);
}

void sitting_join(struct call *call)
{
    struct fields body = fields_of(call);
    const char *token = field_text(body, "token", REQUIRED_TEXT, FIELD_SECRET_LENGTH);
    const json_t *arrival = fields_in(body, "arrival").object, *audience = fields_in(body, "audience").object;
    const char *worker = field_text(body, "worker", arrival ? NULL : REQUIRED_TEXT, LIMIT_NAME);
    const char *name = field_text(body, "name", NULL, LIMIT_NAME);
    bool consent = field_flag(body, "consent", false), sees_colour = field_flag(body, "colour_vision", false);
    if (!call->error)
        ask_in_turn(call, token,
                    DB_QUERY("join_study", db_pass_text(token), db_pass_text(worker), db_pass_json(arrival),
                             db_pass_text(name), db_pass_bool(consent),
                             field_any(body, "colour_vision") ? db_pass_bool(sees_colour) : DB_NULL,
                             access_pass_session(call), db_pass_text(access_other_site(call)),
                             db_pass_json(audience), address_pass(call), access_pass_key(call)));
}

void sitting_relay(struct call *call)
{
    const char *sitting = read_sitting(call);
    if (!call->error)
        ask_in_turn(call, sitting, DB_QUERY(call->route->argument, db_pass_text(sitting)));
}

/* Returns the number of values. A point of another shape is passed over, since an answer is worth more than
 * its trace. */
static size_t read_trace(struct fields body, double *values)
{
    const json_t *trace = field_array(body, "trace", LIMIT_TRACE_POINTS);
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(trace); i++)
        if (json_unpack(json_array_get(trace, i), "[FF!]", values + count, values + count + 1) == 0)
            count += 2;
    return count;
}

void sitting_answer(struct call *call)
{
    struct fields body = fields_of(call);
    const char *sitting = read_sitting(call);
    int64_t task = field_id(body, "task", field_any(body, "task"));
    double value =
        field_number(body, "value", REQUIRED_NUMBER, -DBL_MAX, DBL_MAX); /* its range is the task's */
    double elapsed = field_number(body, "elapsed_ms", -1, 0, DBL_MAX);
    double trace[2 * LIMIT_TRACE_POINTS];
    size_t traced = read_trace(body, trace);
    if (!call->error)
        ask_in_turn(call, sitting,
                    DB_QUERY("store_answer", db_pass_text(sitting), db_pass_integer(task),
                             db_pass_double(value),
                             elapsed < 0 ? DB_NULL : db_pass_integer(fmin(round(elapsed), INT32_MAX)),
                             traced ? db_pass_doubles(trace, traced) : DB_NULL));
}

void sitting_asset(struct call *call)
{
    struct fields body = fields_of(call);
    const char *sitting = read_sitting(call);
    int64_t asset = field_id(body, "asset", field_any(body, "asset"));
    if (!call->error)
        ask(call, DB_QUERY("find_sitting_preview", db_pass_text(sitting), db_pass_integer(asset)),
            stream_download);
}
