/* The routes that take a password. Each counts the attempt in the database, hashes, and then records the
 * outcome. */
#include "common/limits.h"
#include "web/access.h"
#include "web/address.h"
#include "web/cookie.h"
#include "web/fields.h"
#include "web/handlers.h"
#include "web/password.h"
#include "web/reply.h"

enum {
    SHORTEST_PASSWORD = 10,
    LONGEST_PASSWORD = 1000
};

static const char *read_text(struct call *call, const char *key)
{
    return field_text(fields_of(call), key, REQUIRED_TEXT, LONGEST_PASSWORD);
}

static const char *read_new_password(struct call *call)
{
    const char *password = read_text(call, "password");
    if (g_utf8_strlen(password, -1) < SHORTEST_PASSWORD)
        field_refuse(fields_of(call), "password", "the password needs at least %d characters",
                     SHORTEST_PASSWORD);
    return password;
}

/* Of the attempt that was last counted. */
static const char *counted(const struct call *call, const char *column)
{
    return db_column(call->result, 0, column).data;
}

static void finish_signin(struct call *call)
{
    if (!password_matched(call))
        error_set(&call->error, HTTP_STATUS_UNAUTHORIZED, "The name or the password is wrong.");
    else
        call_query(call,
                   DB_QUERY("finish_signin", db_pass_text(counted(call, "name")),
                            db_pass_text(counted(call, "password")), address_pass(call),
                            access_pass_new_token(call), db_pass_integer(COOKIE_SECONDS)),
                   session_send_cookie);
}

static void verify_signin(struct call *call)
{
    password_work(call, read_text(call, "password"), counted(call, "password"), NULL, finish_signin);
}

void login_open(struct call *call)
{
    g_autofree char *name = member_read_name(call);
    read_text(call, "password");
    if (!call->error && access_check_origin(call))
        call_query(call, DB_QUERY("begin_signin", db_pass_text(name), address_pass(call)), verify_signin);
}

void login_show_invitation(struct call *call)
{
    const char *token = read_text(call, "token");
    if (!call->error)
        call_query(call, DB_QUERY("show_invitation", access_pass_hash(token)), reply_result);
}

static void finish_acceptance(struct call *call)
{
    g_autofree char *hash = g_strdup(password_new_hash(call));
    call_query(call,
               DB_QUERY("finish_acceptance", access_pass_hash(read_text(call, "token")), address_pass(call),
                        db_pass_text(hash), access_pass_new_token(call), db_pass_integer(COOKIE_SECONDS)),
               session_send_cookie);
}

static void hash_first_password(struct call *call)
{
    password_work(call, NULL, NULL, read_new_password(call), finish_acceptance);
}

void login_accept(struct call *call)
{
    const char *token = read_text(call, "token");
    read_new_password(call);
    if (!call->error && access_check_origin(call))
        call_query(call, DB_QUERY("begin_acceptance", access_pass_hash(token), address_pass(call)),
                   hash_first_password);
}

static void finish_change(struct call *call)
{
    if (!password_matched(call))
        field_refuse(fields_of(call), "current", "the current password is wrong");
    else
        call_query(call,
                   DB_QUERY("finish_password_change", db_pass_text(counted(call, "name")),
                            db_pass_text(counted(call, "password")), address_pass(call),
                            db_pass_text(password_new_hash(call)), access_pass_session(call)),
                   reply_nothing);
}

static void verify_change(struct call *call)
{
    const char *stored = counted(call, "password"), *current = stored ? read_text(call, "current") : NULL;
    if (!call->error)
        password_work(call, current, stored, read_new_password(call), finish_change);
}

void login_change_password(struct call *call)
{
    FIELDS_ALLOW(fields_of(call), "current", "password");
    read_new_password(call);
    if (!call->error)
        call_query(call, DB_QUERY("begin_password_change", access_pass_caller(call), address_pass(call)),
                   verify_change);
}
