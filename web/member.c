/* The team's members, their right to spend, and their API keys. */
#include "common/limits.h"
#include "web/access.h"
#include "web/fields.h"
#include "web/handlers.h"
#include "web/reply.h"
#include "web/routes.h"

char *member_read_name(struct call *call)
{
    const char *given = field_text(fields_of(call), "name", REQUIRED_TEXT, LIMIT_NAME);
    g_autofree char *plain = text_plain(given);
    char *name = g_strstrip(g_utf8_normalize(plain, -1, G_NORMALIZE_NFC));
    if (!*name)
        field_refuse(fields_of(call), "name", "is empty");
    return name;
}

void member_relay(struct call *call)
{
    call_query(call, DB_QUERY(call->route->argument, access_pass_caller(call)), reply_result);
}

static void send_invitation(struct call *call)
{
    g_autofree char *url = access_new_link(call, "invitation");
    reply_created_with(call, "url", url);
}

void member_invite(struct call *call)
{
    FIELDS_ALLOW(fields_of(call), "name");
    g_autofree char *name = member_read_name(call);
    if (!call->error)
        call_query(call,
                   DB_QUERY("invite_member", db_pass_text(name), access_pass_parent(call),
                            access_pass_new_token(call)),
                   send_invitation);
}

void member_invite_again(struct call *call)
{
    call_query(call,
               DB_QUERY("invite_again", db_pass_integer(call->ids[0]), access_pass_parent(call),
                        access_pass_new_token(call)),
               send_invitation);
}

void member_remove(struct call *call)
{
    call_query(call, DB_QUERY("remove_member", db_pass_integer(call->ids[0])), reply_nothing);
}

void member_allow(struct call *call)
{
    struct fields body = fields_of(call);
    FIELDS_ALLOW(body, "currency", "limit");
    const char *currency = field_text(body, "currency", REQUIRED_TEXT, LIMIT_NAME);
    int64_t limit = field_integer(body, "limit", REQUIRED_NUMBER, 0, 0x1p53);
    if (!g_regex_match_simple("^[A-Z]{3}$", currency, G_REGEX_DOLLAR_ENDONLY, 0))
        field_refuse(body, "currency", "must be a code such as GBP or USD");
    if (!call->error)
        call_query(call,
                   DB_QUERY("set_allowance", db_pass_integer(call->ids[0]), db_pass_text(currency),
                            db_pass_integer(limit)),
                   reply_result);
}

static void send_key(struct call *call)
{
    reply_created_with(call, "key", call->state);
}

void key_add(struct call *call)
{
    struct fields body = fields_of(call);
    FIELDS_ALLOW(body, "name", "scope");
    const char *name = field_text(body, "name", REQUIRED_TEXT, LIMIT_NAME);
    const char *scope = FIELD_CHOICE(body, "scope", "all", "metrics");
    if (!call->error)
        call_query(call,
                   DB_QUERY("add_key", access_pass_caller(call), access_pass_parent(call),
                            access_pass_new_token(call), db_pass_text(name), db_pass_text(scope)),
                   send_key);
}

void key_revoke(struct call *call)
{
    call_query(call, DB_QUERY("revoke_key", access_pass_caller(call), db_pass_integer(call->ids[0])),
               reply_nothing);
}
