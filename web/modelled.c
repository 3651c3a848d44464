#include "web/modelled.h"

#include "web/reply.h"

void modelled_load(struct call *call, call_step *then)
{
    g_autofree char *taste = call_argument(call, "taste");
    call_query(call, DB_QUERY("load_study", db_pass_integer(call->ids[0]), db_pass_text(taste)), then);
}

struct study *modelled_take(struct call *call)
{
    g_autoptr(Study) study = study_read(call->result, &call->error);
    if (!study || !study->is_stale)
        return g_steal_pointer(&study);
    modelled_refit(call);
    return NULL;
}

void modelled_refit(struct call *call)
{
    call_query(call, DB_QUERY("refit_afresh", db_pass_integer(call->ids[0])), reply_pending);
}
