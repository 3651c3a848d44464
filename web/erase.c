/* Erasing a worker. */
#include "common/limits.h"
#include "web/fields.h"
#include "web/handlers.h"
#include "web/reply.h"

/* Takes `who`. */
static void erase(struct call *call, const char *function, struct db_argument who)
{
    g_autofree char *owed = call_argument(call, "owed");
    if (owed && !g_str_equal(owed, "forget"))
        field_refuse(fields_of(call), "owed", "must be forget, or be left out");
    if (call->error)
        g_free(who.data);
    else
        call_query(call, DB_QUERY(function, db_pass_integer(call->ids[0]), who, db_pass_bool(owed)),
                   reply_result);
}

void worker_erase(struct call *call)
{
    erase(call, "erase_worker", db_pass_integer(call->ids[1]));
}

/* The id comes in the body, which reaches no proxy's log. */
void worker_erase_by_id(struct call *call)
{
    FIELDS_ALLOW(fields_of(call), "worker");
    erase(call, "erase_by_id",
          db_pass_text(field_text(fields_of(call), "worker", REQUIRED_TEXT, LIMIT_NAME)));
}
