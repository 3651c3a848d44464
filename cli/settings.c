#include "cli/settings.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <unistd.h>

#include <ini.h>
#include <libpq-fe.h>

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
    static const char *const known[] = {"CROWDTUNE_PORT",          "CROWDTUNE_LISTEN",
                                        "CROWDTUNE_PUBLIC_URL",    "CROWDTUNE_DATABASE_URL",
                                        "CROWDTUNE_TRUSTED_PROXY", NULL};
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
    return bad_line <= 0 || FAIL(error, ERROR_INVALID,
                                 "%s, line %d: expected port, listen, public_url, database_url or "
                                 "trusted_proxy, then = and a value",
                                 path, bad_line);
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

static bool is_address(const char *text)
{
    struct in6_addr parsed;
    return inet_pton(AF_INET, text, &parsed) || inet_pton(AF_INET6, text, &parsed);
}

/* Like 10.0.0.1 or 10.0.0.0/8. */
static bool is_network(const char *text)
{
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    return parts[0] && is_address(parts[0]) &&
           (!parts[1] ||
            g_ascii_string_to_unsigned(parts[1], 10, 0, strchr(text, ':') ? 128 : 32, NULL, NULL));
}

static bool check_proxies(GError **error)
{
    g_auto(GStrv) proxies = g_strsplit(setting("CROWDTUNE_TRUSTED_PROXY", ""), ",", -1);
    for (char **proxy = proxies; *proxy; proxy++)
        if (!is_network(g_strstrip(*proxy)))
            return FAIL(error, ERROR_INVALID,
                        "CROWDTUNE_TRUSTED_PROXY must be like 127.0.0.1,10.0.0.0/24, and \"%s\" is no "
                        "address or network",
                        *proxy);
    return true;
}

/* libpq would quote a malformed URL in its error, password and all. It also takes a database's bare name. */
static bool check_database_url(const char *url, GError **error)
{
    PQconninfoOption *parsed = url ? PQconninfoParse(url, NULL) : NULL;
    bool sound = !url || parsed || !strpbrk(url, ":=@");
    PQconninfoFree(parsed);
    return sound || FAIL(error, ERROR_INVALID,
                         "CROWDTUNE_DATABASE_URL must be like postgresql://USER:PASSWORD@HOST/DATABASE, with "
                         "any special characters percent-encoded");
}

static bool find_urls(struct settings *settings, GError **error)
{
    guint64 port;
    if (!g_ascii_string_to_unsigned(settings->port, 10, 1, UINT16_MAX, &port, NULL))
        return FAIL(error, ERROR_INVALID, "CROWDTUNE_PORT must be from 1 to 65535, not \"%s\"",
                    settings->port);
    if (!is_address(settings->listen))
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
    g_autofree char *self = g_file_read_link("/proc/self/exe", error);
    if (!self || !read_file(settings, error))
        return false;
    g_autofree char *home = g_path_get_dirname(self);
    g_setenv("CROWDTUNE_HOME", home, true);
    settings->listen = setting("CROWDTUNE_LISTEN", "127.0.0.1");
    settings->port = setting("CROWDTUNE_PORT", "8700");
    settings->database_url = setting("CROWDTUNE_DATABASE_URL", NULL);
    settings->fake_platforms = g_getenv("CROWDTUNE_FAKE_PLATFORMS");
    if (settings->fake_platforms && !url_is_loopback(settings->fake_platforms))
        return FAIL(error, ERROR_INVALID,
                    "CROWDTUNE_FAKE_PLATFORMS must be like http://127.0.0.1:8701, on this machine");
    return check_database_url(settings->database_url, error) && check_proxies(error) &&
           find_urls(settings, error);
}
