/* Signing a browser in and out. */
#include "common/token.h"
#include "web/access.h"
#include "web/fields.h"
#include "web/handlers.h"
#include "web/reply.h"

enum {
    SESSION_SECONDS = 30 * 24 * 3600
};

static const struct token *keep_new_token(struct call *call)
{
    struct token token = token_new();
    call_keep(call, g_memdup2(&token, sizeof token), g_free);
    return call->state;
}

static void send_cookie(struct call *call)
{
    const struct token *session = call->state;
    access_set_session(call, session->text, SESSION_SECONDS);
    reply_json(call, HTTP_STATUS_OK, json_object());
}

void session_open(struct call *call)
{
    const char *link = field_text(fields_of(call), "token", REQUIRED_TEXT, FIELD_SECRET_LENGTH);
    if (call->error || !access_check_origin(call))
        return;
    call_query(call,
               DB_QUERY("open_session", access_pass_hash(link), access_pass_hash(keep_new_token(call)->text),
                        db_pass_integer(SESSION_SECONDS)),
               send_cookie);
}

void session_close(struct call *call)
{
    g_autofree char *session = access_session(call);
    access_set_session(call, "", 0);
    call_query(call, DB_QUERY("close_session", access_pass_hash(session ? session : "")), reply_nothing);
}

static void send_link(struct call *call)
{
    g_autofree char *link = token_signin_link(g_getenv("CROWDTUNE_BASE_URL"), call->state);
    reply_json(call, HTTP_STATUS_CREATED, json_pack("{ss}", "url", link));
}

void session_new_link(struct call *call)
{
    call_query(call, DB_QUERY("add_signin_link", access_pass_hash(keep_new_token(call)->text)), send_link);
}
