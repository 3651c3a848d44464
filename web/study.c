/* Creating studies and steering them. */
#include "common/json.h"
#include "common/limits.h"
#include "web/access.h"
#include "web/handlers.h"
#include "web/reply.h"
#include "web/routes.h"
#include "web/spec.h"

enum {
    USUAL_PAGE = 50,
    LARGEST_PAGE = 200
};

void study_relay(struct call *call)
{
    call_query(call, DB_QUERY(call->route->argument, db_pass_integer(call->ids[0])), reply_result);
}

void study_relay_part(struct call *call)
{
    call_query(call,
               DB_QUERY(call->route->argument, db_pass_integer(call->ids[0]), db_pass_integer(call->ids[1])),
               reply_result);
}

void study_list(struct call *call)
{
    int64_t before = argument_integer(call, "before", INT64_MAX, 1, INT64_MAX);
    int64_t limit = argument_integer(call, "limit", USUAL_PAGE, 1, LARGEST_PAGE);
    if (!call->error)
        call_query(call,
                   DB_QUERY("list_studies", access_pass_caller(call), db_pass_integer(before),
                            db_pass_integer(limit)),
                   reply_result);
}

void study_show(struct call *call)
{
    call_query(call, DB_QUERY("show_study_to", access_pass_caller(call), db_pass_integer(call->ids[0])),
               reply_result);
}

static void create(struct call *call)
{
    json_auto_t *assets = json_array();
    json_auto_t *spec = spec_read(fields_of(call), assets);
    if (!call->error)
        call_query(
            call,
            DB_QUERY("create_study", access_pass_caller(call), db_pass_json(spec), db_pass_json(assets)),
            reply_created);
}

void study_create(struct call *call)
{
    spec_drop_sealed(call->body);
    create(call);
}

/* Fill in what the body leaves out from the study's own spec. */
static void inherit_spec(struct call *call)
{
    json_auto_t *stored = db_json(db_field(call->result, 0, 0));
    json_t *crowd = json_object_get(call->body, "crowd"), *old = json_object_get(stored, "crowd");
    spec_drop_sealed(call->body);
    /* The owner can't read a secret back, so can't be asked to repeat it. */
    if (member_is(crowd, "platform", member_text(old, "platform")) && json_object_get(old, "sealed"))
        json_object_set(crowd, "sealed", json_object_get(old, "sealed"));
    json_object_update_missing(call->body, stored);
}

static void create_copy(struct call *call)
{
    inherit_spec(call);
    create(call);
}

void study_copy(struct call *call)
{
    call_query(call, DB_QUERY("study_spec", db_pass_integer(call->ids[0]), access_pass_caller(call)),
               create_copy);
}

static void store_change(struct call *call)
{
    inherit_spec(call);
    json_auto_t *assets = json_array();
    json_auto_t *spec = spec_read(fields_of(call), assets);
    if (!call->error)
        call_query(call,
                   DB_QUERY("change_study", access_pass_caller(call), db_pass_integer(call->ids[0]),
                            db_pass_json(spec), db_pass_json(assets)),
                   reply_result);
}

void study_change(struct call *call)
{
    struct fields body = fields_of(call);
    bool has_name = json_object_get(call->body, "name"), has_origins = json_object_get(call->body, "origins");
    struct fields budget = fields_in(body, "budget");
    json_auto_t *spending = spec_read_spending(budget);
    bool has_spending =
        json_object_size(spending) && json_object_size(spending) == json_object_size(budget.object);
    if (json_object_size(call->body) > (size_t)has_name + has_origins + has_spending) {
        call_query(call, DB_QUERY("study_spec", db_pass_integer(call->ids[0])), store_change);
        return;
    }
    const char *name = field_text(body, "name", has_name ? REQUIRED_TEXT : NULL, LIMIT_NAME);
    json_auto_t *origins = has_origins ? spec_read_origins(body) : NULL;
    if (!call->error)
        call_query(call,
                   DB_QUERY("relabel_study", db_pass_integer(call->ids[0]), db_pass_text(name),
                            db_pass_json(origins), db_pass_json(spending)),
                   reply_result);
}

void study_delete(struct call *call)
{
    call_query(call, DB_QUERY("delete_study", db_pass_integer(call->ids[0])), reply_nothing);
}

void study_move(struct call *call)
{
    call_query(call,
               DB_QUERY("move_study", db_pass_integer(call->ids[0]), db_pass_text(call->route->argument)),
               reply_result);
}

void study_extend(struct call *call)
{
    int64_t more = field_integer(fields_of(call), "answers", REQUIRED_NUMBER, 1, LIMIT_ANSWERS);
    if (!call->error)
        call_query(call,
                   DB_QUERY("extend_study", db_pass_integer(call->ids[0]), db_pass_integer(more),
                            db_pass_bool(call->route->argument), db_pass_integer(LIMIT_ANSWERS)),
                   reply_result);
}
