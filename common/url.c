#include "common/url.h"

#include <glib.h>

bool url_is_loopback(const char *url)
{
    g_autofree char *host = NULL;
    return g_uri_split_network(url, G_URI_FLAGS_NONE, NULL, &host, NULL, NULL) &&
           (g_str_equal(host, "localhost") || g_str_equal(host, "::1") ||
            (g_hostname_is_ip_address(host) && g_str_has_prefix(host, "127.")));
}

char *url_as_origin(const char *url)
{
    g_autoptr(GUri) parts = g_uri_parse(url, G_URI_FLAGS_NONE, NULL);
    const char *scheme = parts ? g_uri_get_scheme(parts) : "", *host = parts ? g_uri_get_host(parts) : NULL;
    bool secure = g_str_equal(scheme, "https");
    if (!(secure || g_str_equal(scheme, "http")) || !host || !*host || strchr(host, '*') ||
        strlen(g_uri_get_path(parts)) > 1 || g_uri_get_query(parts) || g_uri_get_userinfo(parts))
        return NULL;
    g_autofree char *lower = g_ascii_strdown(host, -1);
    int port = g_uri_get_port(parts) == (secure ? 443 : 80) ? -1 : g_uri_get_port(parts);
    return g_uri_join(G_URI_FLAGS_NONE, scheme, NULL, lower, port, "", NULL, NULL);
}
