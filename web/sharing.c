/* Sharing a study with colleagues and by read-only links, and closing or replacing its join link. */
#include "common/limits.h"
#include "web/access.h"
#include "web/fields.h"
#include "web/handlers.h"
#include "web/reply.h"
#include "web/routes.h"

static void share(struct call *call, const char *access)
{
    call_query(call,
               DB_QUERY("share_study", db_pass_integer(call->ids[0]), db_pass_integer(call->ids[1]),
                        db_pass_text(access)),
               reply_result);
}

void sharing_set(struct call *call)
{
    FIELDS_ALLOW(fields_of(call), "access");
    const char *access = FIELD_CHOICE(fields_of(call), "access", "view", "manage");
    if (!call->error)
        share(call, access);
}

void sharing_stop(struct call *call)
{
    share(call, NULL);
}

static void send_link(struct call *call)
{
    g_autofree char *url = access_new_link(call, "view");
    reply_created_with(call, "url", url);
}

void sharing_add_link(struct call *call)
{
    FIELDS_ALLOW(fields_of(call), "name");
    const char *name = field_text(fields_of(call), "name", "", LIMIT_NAME);
    if (!call->error)
        call_query(call,
                   DB_QUERY("add_view_link", access_pass_caller(call), access_pass_parent(call),
                            db_pass_integer(call->ids[0]), access_pass_new_token(call),
                            db_pass_text(*name ? name : "Read-only link")),
                   send_link);
}

void sharing_join_link(struct call *call)
{
    call_query(
        call,
        DB_QUERY("change_join_link", db_pass_integer(call->ids[0]), db_pass_text(call->route->argument)),
        reply_result);
}
