/* Designs that the owner has named and kept. */
#include "common/limits.h"
#include "web/designs.h"
#include "web/handlers.h"
#include "web/reply.h"

static void store_favourite(struct call *call)
{
    struct parameters parameters;
    json_auto_t *described = design_parameters(call, &parameters);

    struct fields body = fields_of(call);
    const char *name = field_text(body, "name", REQUIRED_TEXT, LIMIT_NAME);
    json_t *given = field_any(body, "design");
    double unit[BO_MAX_PARAMETERS];
    design_read(body, "design", given, &parameters, unit);
    if (call->error)
        return;
    json_auto_t *design = json_is_object(given) ? json_incref(given) : parameters_design(&parameters, unit);
    call_query(
        call,
        DB_QUERY("add_favourite", db_pass_integer(call->ids[0]), db_pass_text(name), db_pass_json(design)),
        reply_created);
}

void favourite_add(struct call *call)
{
    call_query(call, DB_QUERY("study_parameters", db_pass_integer(call->ids[0])), store_favourite);
}

void favourite_delete(struct call *call)
{
    call_query(call,
               DB_QUERY("delete_favourite", db_pass_integer(call->ids[0]), db_pass_integer(call->ids[1])),
               reply_nothing);
}
