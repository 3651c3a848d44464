/* The designers' side of paid crowds: platform keys, quotes and their confirmation. */
#include "common/limits.h"
#include "common/seal.h"
#include "web/access.h"
#include "web/fields.h"
#include "web/handlers.h"
#include "web/reply.h"
#include "web/routes.h"

enum {
    LONGEST_KEY = 1000,
    MOST_BONUS = 100000,
    MOST_RECIPIENTS = 200
};

void platform_list(struct call *call)
{
    call_query(call,
               DB_QUERY("list_platforms", db_pass_bool(call->caller.is_owner),
                        db_pass_text(g_getenv("CROWDTUNE_FAKE_PLATFORMS"))),
               reply_result);
}

void platform_set(struct call *call)
{
    struct fields body = fields_of(call);
    FIELDS_ALLOW(body, "key", "workspace", "project");
    g_autofree char *key = g_strdup(field_text(body, "key", NULL, LONGEST_KEY));
    const char *workspace = field_text(body, "workspace", "", LIMIT_NAME),
               *project = field_text(body, "project", "", LIMIT_NAME);
    /* It goes into a header. */
    if (key && !g_regex_match_simple("^[!-~]+$", g_strstrip(key), G_REGEX_DOLLAR_ENDONLY, 0))
        field_refuse(body, "key", "must be the key alone, with no spaces or line breaks");
    if (call->error)
        return;
    g_autofree char *sealed = key ? seal(key) : NULL;
    call_query(call,
               DB_QUERY("set_account", db_pass_text(call->route->argument), db_pass_text(sealed),
                        db_pass_text(*workspace ? workspace : NULL), db_pass_text(*project ? project : NULL)),
               platform_list);
}

void platform_forget(struct call *call)
{
    call_query(call, DB_QUERY("delete_account", db_pass_text(call->route->argument)), reply_nothing);
}

void quote_ask(struct call *call)
{
    struct fields body = fields_of(call);
    if (field_any(body, "bonus") || field_any(body, "workers"))
        FIELDS_ALLOW(body, "bonus", "workers");
    else
        FIELDS_ALLOW(body, "answers", "map");
    const json_t *workers = field_array(body, "workers", MOST_RECIPIENTS);
    int64_t answers = field_integer(body, "answers", 0, 1, LIMIT_ANSWERS);
    int64_t bonus = field_integer(body, "bonus", workers ? REQUIRED_NUMBER : 0, 1, MOST_BONUS);
    bool map = field_flag(body, "map", false);
    for (size_t i = 0; bonus && i < MAX(json_array_size(workers), 1); i++)
        if (!json_is_string(json_array_get(workers, i)))
            field_refuse(body, "workers", "must list the ids of the workers who get the bonus");
    if (!call->error)
        call_query(call,
                   DB_QUERY("ask_quote", db_pass_integer(call->ids[0]),
                            answers ? db_pass_integer(answers) : DB_NULL, db_pass_bool(map),
                            bonus ? db_pass_integer(bonus) : DB_NULL, db_pass_json(workers),
                            db_pass_integer(LIMIT_ANSWERS)),
                   reply_created);
}

void quote_confirm(struct call *call)
{
    int64_t total = field_integer(fields_of(call), "total", REQUIRED_NUMBER, 0, 0x1p53);
    if (!call->error)
        call_query(call,
                   DB_QUERY("confirm_quote", access_pass_caller(call), db_pass_integer(call->ids[0]),
                            db_pass_integer(call->ids[1]), db_pass_integer(total),
                            db_pass_integer(LIMIT_ANSWERS)),
                   reply_result);
}
