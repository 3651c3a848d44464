#include "common/url.h"

#include <glib.h>

bool url_is_loopback(const char *url)
{
    g_autofree char *host = NULL;
    return g_uri_split_network(url, G_URI_FLAGS_NONE, NULL, &host, NULL, NULL) &&
           (g_str_equal(host, "localhost") || g_str_equal(host, "::1") ||
            (g_hostname_is_ip_address(host) && g_str_has_prefix(host, "127.")));
}
