#include "cli/settings.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <unistd.h>

#include <ini.h>

#include "common/url.h"

char *settings_path(const struct settings *settings, const char *name)
{
    return g_build_filename(settings->data, name, NULL);
}

static const char *setting(const char *name, const char *fallback)
{
    const char *value = g_getenv(name);
    return value && *value ? value : fallback;
}

static int take_line(G_GNUC_UNUSED void *unused, G_GNUC_UNUSED const char *section, const char *name,
                     const char *value)
{
    static const char *const known[] = {"CROWDTUNE_PORT", "CROWDTUNE_LISTEN", "CROWDTUNE_PUBLIC_URL",
                                        "CROWDTUNE_DATABASE_URL", NULL};
    g_autofree char *upper = g_ascii_strup(name, -1);
    g_autofree char *variable =
        g_strconcat(g_str_has_prefix(upper, "CROWDTUNE_") ? "" : "CROWDTUNE_", upper, NULL);
    return g_strv_contains(known, variable) && g_setenv(variable, setting(variable, value), true);
}

static bool read_file(const struct settings *settings, GError **error)
{
    g_autofree char *path = settings_path(settings, "settings.ini");
    int bad_line = ini_parse(path, take_line, NULL);
    if (bad_line < 0 && errno != ENOENT)
        return FAIL_ERRNO(error, "read", path);
    return bad_line <= 0 ||
           FAIL(error, ERROR_INVALID,
                "%s, line %d: expected port, listen, public_url or database_url, then = and a value", path,
                bad_line);
}

/* This machine's first IPv4 address on a network that is up, or NULL. */
static char *network_address(void)
{
    struct ifaddrs *all = NULL;
    char *address = NULL;
    getifaddrs(&all);
    for (const struct ifaddrs *one = all; one && !address; one = one->ifa_next)
        if (one->ifa_addr && one->ifa_addr->sa_family == AF_INET && one->ifa_flags & IFF_RUNNING &&
            !(one->ifa_flags & IFF_LOOPBACK))
            address = g_strdup(inet_ntoa(((const struct sockaddr_in *)(void *)one->ifa_addr)->sin_addr));
    freeifaddrs(all);
    return address;
}

static bool use_public_url(struct settings *settings, const char *url, GError **error)
{
    settings->base_url = url_as_origin(url);
    settings->reach = url_is_loopback(url) ? "machine" : "public";
    return settings->base_url ||
           FAIL(error, ERROR_INVALID,
                "CROWDTUNE_PUBLIC_URL must be like https://crowd.example.com, with no path");
}

static bool find_urls(struct settings *settings, GError **error)
{
    struct in6_addr parsed;
    guint64 port;
    if (!g_ascii_string_to_unsigned(settings->port, 10, 1, UINT16_MAX, &port, NULL))
        return FAIL(error, ERROR_INVALID, "CROWDTUNE_PORT must be from 1 to 65535, not \"%s\"",
                    settings->port);
    if (!inet_pton(AF_INET, settings->listen, &parsed) && !inet_pton(AF_INET6, settings->listen, &parsed))
        return FAIL(error, ERROR_INVALID,
                    "CROWDTUNE_LISTEN must be an IP address, such as 0.0.0.0, not \"%s\"", settings->listen);
    bool everywhere = g_str_equal(settings->listen, "0.0.0.0") || g_str_equal(settings->listen, "::");
    const char *local = everywhere ? "127.0.0.1" : settings->listen;
    settings->local_url = g_uri_join(G_URI_FLAGS_NONE, "http", NULL, local, port, "", NULL, NULL);

    const char *public_url = setting("CROWDTUNE_PUBLIC_URL", NULL);
    if (public_url)
        return use_public_url(settings, public_url, error);
    g_autofree char *network = everywhere ? network_address() : NULL;
    const char *host = network ? network : local;
    settings->base_url = g_uri_join(G_URI_FLAGS_NONE, "http", NULL, host, port, "", NULL, NULL);
    settings->reach = url_is_loopback(settings->base_url) ? "machine" : "network";
    return true;
}

bool settings_read(struct settings *settings, GError **error)
{
    g_autofree char *own =
        g_build_filename(geteuid() == 0 ? "/var/lib" : g_get_user_data_dir(), "crowdtune", NULL);
    settings->data = g_canonicalize_filename(setting("CROWDTUNE_DATA", own), NULL);
    if (!read_file(settings, error))
        return false;
    settings->listen = setting("CROWDTUNE_LISTEN", "127.0.0.1");
    settings->port = setting("CROWDTUNE_PORT", "8700");
    settings->database_url = setting("CROWDTUNE_DATABASE_URL", NULL);
    settings->fake_platforms = g_getenv("CROWDTUNE_FAKE_PLATFORMS");
    if (settings->fake_platforms && !url_is_loopback(settings->fake_platforms))
        return FAIL(error, ERROR_INVALID,
                    "CROWDTUNE_FAKE_PLATFORMS must be like http://127.0.0.1:8701, on this machine");
    return find_urls(settings, error);
}
