/* Letting a browser in by a link, and signing it out. */
#include "web/access.h"
#include "web/cookie.h"
#include "web/fields.h"
#include "web/handlers.h"
#include "web/reply.h"

static const char *read_token(struct call *call)
{
    return field_text(fields_of(call), "token", REQUIRED_TEXT, FIELD_SECRET_LENGTH);
}

void session_send_cookie(struct call *call)
{
    cookie_set_session(call, call->state);
    reply_json(call, HTTP_STATUS_OK, json_object());
}

void session_open(struct call *call)
{
    const char *link = read_token(call);
    if (!call->error && access_check_origin(call))
        call_query(call,
                   DB_QUERY("open_session", access_pass_hash(link), access_pass_new_token(call),
                            db_pass_integer(COOKIE_SECONDS)),
                   session_send_cookie);
}

static void remember_link(struct call *call)
{
    cookie_add_link(call, read_token(call));
    reply_result(call);
}

void session_open_view(struct call *call)
{
    const char *link = read_token(call);
    if (!call->error && access_check_origin(call))
        call_query(call, DB_QUERY("open_view_link", access_pass_hash(link)), remember_link);
}

void session_close(struct call *call)
{
    cookie_set_session(call, NULL);
    call_query(call, DB_QUERY("close_session", access_pass_session(call)), reply_nothing);
}

static void send_link(struct call *call)
{
    g_autofree char *link = access_new_link(call, "signin");
    reply_json(call, HTTP_STATUS_CREATED, json_pack("{ss}", "url", link));
}

void session_new_link(struct call *call)
{
    call_query(call,
               DB_QUERY("add_signin_link", access_pass_new_token(call), access_pass_caller(call),
                        access_pass_parent(call)),
               send_link);
}
