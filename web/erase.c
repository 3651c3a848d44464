/* Erasing a worker. */
#include "web/fields.h"
#include "web/ops.h"
#include "web/reply.h"

void worker_erase(struct call *call)
{
    g_autofree char *owed = call_argument(call, "owed");
    if (owed && !g_str_equal(owed, "forget"))
        field_refuse(fields_of(call), "owed", "must be forget, or be left out");
    else
        call_query(call,
                   DB_QUERY("erase_worker", db_pass_integer(call->ids[0]), db_pass_integer(call->ids[1]),
                            db_pass_bool(owed)),
                   reply_result);
}
