/* Kore is shown one head of printable lines, whatever came; and any of them can be read as a cookie or as a
 * list of addresses. */
#include "fuzz/support.h"
#include "web/address.h"
#include "web/cookie.h"
#include "web/headers.h"

static void read_as_header(char *value)
{
    struct call *call = fuzz_call(NULL, 0);
    struct http_header cookie = {.header = "cookie", .value = value};
    struct http_header forwarded = {.header = "x-forwarded-for", .value = value};
    TAILQ_INSERT_TAIL(&call->request->req_headers, &cookie, list);
    TAILQ_INSERT_TAIL(&call->request->req_headers, &forwarded, list);
    g_autofree char *session = cookie_session(call), *address = address_of(call);
    g_assert(!session || !strchr(session, ';'));
    g_assert(g_hostname_is_ip_address(address));
    cookie_add_link(call, "token");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_setenv("CROWDTUNE_PORT", "2", false);
    g_setenv("CROWDTUNE_TRUSTED_PROXY", "0.0.0.0/1,fd00::/8", false);
    const uint8_t *end = memmem(data, size, "\r\n\r\n", 4);
    if (!end)
        return -1;
    g_autoptr(GString) tidy = headers_tidy((const char *)data, end + 4 - data);
    g_assert(strstr(tidy->str, "\r\n\r\n") == tidy->str + tidy->len - 4);
    g_auto(GStrv) lines = g_strsplit(tidy->str, "\r\n", -1);
    for (char **line = lines; *line; line++) {
        for (const char *c = *line; *c; c++)
            g_assert(g_ascii_isprint(*c));
        char *colon = strchr(*line, ':');
        if (colon)
            read_as_header(colon + 1);
    }
    return 0;
}
