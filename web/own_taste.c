/* The owner's own tasks. They use no budget, so nothing is leased: an answer brings its task back with it. */
#include "common/limits.h"
#include "web/handlers.h"
#include "web/modelled.h"
#include "web/points.h"
#include "web/reply.h"

static void send_task(struct call *call)
{
    if (PQntuples(call->result) == 0) {
        reply_pending(call);
        return;
    }
    g_autoptr(Study) study = modelled_take(call);
    if (!study)
        return;
    g_autoptr(gsl_rng) rng = seeded_rng(study->seed, g_random_int());
    double points[BO_MAX_POINTS * BO_MAX_PARAMETERS];
    struct bo_task task = {.points = points};
    if (study_next_slider(study, rng, &task, &call->error))
        call_query(call,
                   DB_QUERY("show_own_task", db_pass_text(task_type_name(task.type)),
                            db_pass_doubles(points, task.count * study->parameters.count),
                            db_pass_double(task.start), db_pass_integer(study->parameters.count)),
                   reply_result);
}

void own_task(struct call *call)
{
    call_query(call, DB_QUERY("load_own_study", db_pass_integer(call->ids[0])), send_task);
}

static void store_answer(struct call *call)
{
    json_auto_t *parameters = db_json(db_column(call->result, 0, "parameters"));
    struct fields body = fields_of(call);
    const char *type = FIELD_CHOICE(body, "type", "slider", "pair");
    bool is_slider = task_type_parse(type) == BO_SLIDER;
    const json_t *given = field_array(body, "points", BO_MAX_POINTS);
    size_t n = json_array_size(parameters), count = is_slider ? json_array_size(given) : 2;
    if (count < 2)
        field_refuse(body, "points", "a slider has at least two");
    double points[BO_MAX_POINTS * BO_MAX_PARAMETERS];
    for (size_t i = 0; i < count; i++) {
        const char *key = is_slider ? "points" : i ? "right" : "left";
        points_read_one(body, key, is_slider ? json_array_get(given, i) : field_any(body, key), n,
                        points + i * n);
    }
    double start = is_slider ? field_number(body, "start", REQUIRED_NUMBER, 0, 1) : 0;
    double value = is_slider ? field_number(body, "value", REQUIRED_NUMBER, 0, 1)
                             : (double)field_integer(body, "value", REQUIRED_NUMBER, 1, 5);
    if (!call->error)
        call_query(call,
                   DB_QUERY("add_own_answer", db_pass_integer(call->ids[0]), db_pass_text(type),
                            db_pass_doubles(points, count * n), is_slider ? db_pass_double(start) : DB_NULL,
                            db_pass_double(value), db_pass_integer(LIMIT_OWN_ANSWERS)),
                   reply_result);
}

void own_answer(struct call *call)
{
    call_query(call, DB_QUERY("study_parameters", db_pass_integer(call->ids[0])), store_answer);
}

void own_forget(struct call *call)
{
    call_query(call, DB_QUERY("forget_own_taste", db_pass_integer(call->ids[0])), reply_nothing);
}
