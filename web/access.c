#include "web/access.h"

#include "common/token.h"
#include "web/routes.h"

struct db_argument access_pass_hash(const char *secret)
{
    struct token_hash hash = token_hash(secret);
    return db_pass_bytes(hash.bytes, sizeof hash.bytes);
}

/* Browsers share cookies among ports, so two services on one machine need two names. */
static char *cookie_prefix(void)
{
    return g_strdup_printf("crowdtune_%s=", g_getenv("CROWDTUNE_PORT"));
}

char *access_session(const struct call *call)
{
    const char *header = call_header(call, "cookie");
    g_autofree char *prefix = cookie_prefix();
    g_auto(GStrv) cookies = g_strsplit(header ? header : "", ";", -1);
    for (char **cookie = cookies; *cookie; cookie++)
        if (g_str_has_prefix(g_strstrip(*cookie), prefix))
            return g_strdup(*cookie + strlen(prefix));
    return NULL;
}

void access_set_session(struct call *call, const char *session, int seconds)
{
    const char *origin = call_header(call, "origin");
    g_autofree char *prefix = cookie_prefix();
    g_autofree char *cookie =
        g_strdup_printf("%s%s; Path=/api/; Max-Age=%d; HttpOnly; SameSite=Strict%s", prefix, session, seconds,
                        origin && g_str_has_prefix(origin, "https:") ? "; Secure" : "");
    http_response_header(call->request, "set-cookie", cookie);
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

void access_check(struct call *call, call_step *then)
{
    static const char bearer[] = "Bearer ";
    if (call->route->access != ACCESS_OWNER)
        return;
    const char *authorization = call_header(call, "authorization");
    if (authorization && g_ascii_strncasecmp(authorization, bearer, strlen(bearer)) == 0) {
        call_query(
            call,
            DB_QUERY("authenticate", access_pass_hash(authorization + strlen(bearer)), db_pass_text("key")),
            then);
        return;
    }
    g_autofree char *session = access_session(call);
    if (!session)
        error_set(&call->error, HTTP_STATUS_UNAUTHORIZED,
                  "Send the API key as `Authorization: Bearer KEY`, or open a sign-in link.");
    else if (call->route->method == HTTP_METHOD_GET || access_check_origin(call))
        call_query(call, DB_QUERY("authenticate", access_pass_hash(session), db_pass_text("session")), then);
}
