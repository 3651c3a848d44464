#include "web/access.h"

#include "common/token.h"
#include "web/cookie.h"
#include "web/routes.h"

struct db_argument access_pass_hash(const char *secret)
{
    if (!secret)
        return DB_NULL;
    struct token_hash hash = token_hash(secret);
    return db_pass_bytes(hash.bytes, sizeof hash.bytes);
}

struct db_argument access_pass_caller(const struct call *call)
{
    return call->caller.member ? db_pass_integer(call->caller.member) : DB_NULL;
}

struct db_argument access_pass_parent(const struct call *call)
{
    return call->caller.key ? db_pass_integer(call->caller.key) : DB_NULL;
}

static const char *bearer_key(const struct call *call)
{
    static const char scheme[] = "Bearer ";
    const char *header = call_header(call, "authorization");
    return header && g_ascii_strncasecmp(header, scheme, strlen(scheme)) == 0 ? header + strlen(scheme)
                                                                              : NULL;
}

struct db_argument access_pass_key(const struct call *call)
{
    return access_pass_hash(bearer_key(call));
}

struct db_argument access_pass_session(const struct call *call)
{
    g_autofree char *session = cookie_session(call);
    return access_pass_hash(session);
}

struct db_argument access_pass_new_token(struct call *call)
{
    struct token token = token_new();
    call_keep(call, g_strdup(token.text), g_free);
    return access_pass_hash(token.text);
}

char *access_new_link(const struct call *call, const char *page)
{
    return token_link(g_getenv("CROWDTUNE_BASE_URL"), page, call->state);
}

const char *access_other_site(const struct call *call)
{
    const char *origin = call_header(call, "origin");
    const char *host = origin ? strstr(origin, "://") : NULL;
    /* A tunnel may put its own target in the Host header. */
    bool is_ours = host && (g_ascii_strcasecmp(host + strlen("://"), call->request->host) == 0 ||
                            g_ascii_strcasecmp(origin, g_getenv("CROWDTUNE_BASE_URL")) == 0);
    return is_ours ? NULL : origin;
}

bool access_check_origin(struct call *call)
{
    return (call_header(call, "origin") && !access_other_site(call)) ||
           FAIL(&call->error, HTTP_STATUS_FORBIDDEN,
                "Origin: a browser's request must come from crowdtune's own pages.");
}

static struct db_argument pass_hashes(char *const *secrets)
{
    g_autoptr(GByteArray) hashes = g_byte_array_new();
    for (; secrets && *secrets; secrets++)
        g_byte_array_append(hashes, token_hash(*secrets).bytes, sizeof(struct token_hash));
    return db_pass_bytes(hashes->data, hashes->len);
}

static void learn_caller(struct call *call)
{
    call->caller = (struct caller){
        .member = db_integer(db_column(call->result, 0, "member")),
        .key = db_integer(db_column(call->result, 0, "key")),
        .is_owner = db_integer(db_column(call->result, 0, "is_owner")),
        .manages = db_integer(db_column(call->result, 0, "manages")),
    };
    call->after_access(call);
}

void access_check(struct call *call, call_step *then)
{
    static const char *const levels[] = {
        [ACCESS_MEMBER] = "member", [ACCESS_ASSET] = "asset", [ACCESS_VIEW] = "view",
        [ACCESS_MANAGE] = "manage", [ACCESS_SPEND] = "spend", [ACCESS_METRICS] = "metrics",
        [ACCESS_OWNER] = "owner",
    };
    const char *level = levels[call->route->access], *key = bearer_key(call);
    if (!level)
        return;
    g_autofree char *session = key ? NULL : cookie_session(call);
    g_auto(GStrv) links = key ? NULL : cookie_links(call);
    /* Where a link opens nothing, a browser that has only links has sent no secret, rather than a wrong one.
     */
    bool has_link =
        links && *links && call->route->access >= ACCESS_ASSET && call->route->access <= ACCESS_SPEND;
    if (!key && !session && !has_link) {
        error_set(&call->error, HTTP_STATUS_UNAUTHORIZED,
                  "Send an API key as `Authorization: Bearer KEY`, or sign in.");
    } else if (key || call->route->method == HTTP_METHOD_GET || access_check_origin(call)) {
        call->after_access = then;
        call_query(call,
                   DB_QUERY("authenticate", access_pass_hash(key ? key : session), db_pass_bool(key),
                            pass_hashes(links), db_pass_text(level), db_pass_integer(call->ids[0])),
                   learn_caller);
    }
}
