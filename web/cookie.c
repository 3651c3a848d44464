#include "web/cookie.h"

enum {
    MOST_LINKS = 20
};

static const char SESSION[] = "crowdtune", LINKS[] = "crowdtune_links";

/* Browsers share cookies among ports, so two services on one machine need two names, while services behind
 * one proxy need the same. So a name ends with the port that the browser asked for. */
static const char *asked_port(const struct call *call)
{
    const char *colon = strrchr(call->request->host, ':');
    return colon && colon[1 + strspn(colon + 1, G_CSET_DIGITS)] == '\0' ? colon + 1 : "0";
}

static char *read_cookie(const struct call *call, const char *name, const char *port)
{
    const char *header = call_header(call, "cookie");
    if (!header)
        return NULL;
    g_autofree char *prefix = g_strdup_printf("%s_%s=", name, port);
    g_auto(GStrv) cookies = g_strsplit(header, ";", -1);
    for (char **cookie = cookies; *cookie; cookie++)
        if (g_str_has_prefix(g_strstrip(*cookie), prefix))
            return g_strdup(*cookie + strlen(prefix));
    return NULL;
}

static void write_cookie(struct call *call, const char *name, const char *value)
{
    const char *origin = call_header(call, "origin");
    g_autofree char *cookie =
        g_strdup_printf("%s_%s=%s; Path=/api/; Max-Age=%d; HttpOnly; SameSite=Strict%s", name,
                        asked_port(call), value ? value : "", value ? COOKIE_SECONDS : 0,
                        origin && g_str_has_prefix(origin, "https:") ? "; Secure" : "");
    http_response_header(call->request, "set-cookie", cookie);
}

char *cookie_session(const struct call *call)
{
    char *session = read_cookie(call, SESSION, asked_port(call));
    /* Behind a proxy, an older session is named after the service's own port. */
    return session ? session : read_cookie(call, SESSION, g_getenv("CROWDTUNE_PORT"));
}

void cookie_set_session(struct call *call, const char *session)
{
    write_cookie(call, SESSION, session);
    if (!session)
        write_cookie(call, LINKS, NULL);
}

GStrv cookie_links(const struct call *call)
{
    g_autofree char *joined = read_cookie(call, LINKS, asked_port(call));
    return g_strsplit(joined ? joined : "", ".", MOST_LINKS);
}

void cookie_add_link(struct call *call, const char *token)
{
    g_auto(GStrv) links = cookie_links(call);
    g_autoptr(GString) joined = g_string_new(token);
    for (size_t i = 0; links[i] && i < MOST_LINKS - 1; i++)
        if (!g_str_equal(links[i], token))
            g_string_append_printf(joined, ".%s", links[i]);
    write_cookie(call, LINKS, joined->str);
}
