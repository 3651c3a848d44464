/* Whose taste a study follows: its groups, its audience, and the earlier studies that it can start from. */
#include "web/access.h"
#include "web/handlers.h"
#include "web/reply.h"
#include "web/spec.h"

void tastes_groups(struct call *call)
{
    call_query(call,
               DB_QUERY("show_groups", db_pass_integer(call->ids[0]), db_pass_bool(call->caller.manages)),
               reply_result);
}

void tastes_set_audience(struct call *call)
{
    json_auto_t *audience = spec_read_audience(fields_of(call));
    if (!call->error)
        call_query(call, DB_QUERY("set_audience", db_pass_integer(call->ids[0]), db_pass_json(audience)),
                   reply_result);
}

void tastes_relatives(struct call *call)
{
    struct fields body = fields_of(call);
    FIELDS_ALLOW(body, "parameters", "simulated");
    json_auto_t *parameters = spec_read_parameters(body, NULL);
    bool simulated = field_flag(body, "simulated", false);
    if (!call->error)
        call_query(call,
                   DB_QUERY("list_relatives", access_pass_caller(call), db_pass_json(parameters),
                            db_pass_bool(simulated)),
                   reply_result);
}
