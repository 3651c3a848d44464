/* Kore, which reads no environment variables, and so is given a generated configuration. */
#include <netdb.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "cli/data_folder.h"
#include "cli/serve/services.h"
#include "common/system.h"

enum {
    MOST_CONNECTIONS = 8192,
    SPARE_FILES = 128,
    PATIENCE_MS = 2000,
    POLL_MS = 20
};

/* Bind or connect to the service's address, and let go again. Leaves errno set. */
static bool try_address(const struct settings *settings, bool as_server)
{
    struct addrinfo *address, hints = {.ai_flags = AI_NUMERICHOST, .ai_socktype = SOCK_STREAM};
    if (getaddrinfo(settings->listen, settings->port, &hints, &address) != 0)
        return false;
    int probe = socket(address->ai_family, SOCK_STREAM, 0);
    setsockopt(probe, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    bool worked = (as_server ? bind(probe, address->ai_addr, address->ai_addrlen)
                             : connect(probe, address->ai_addr, address->ai_addrlen)) == 0;
    close(probe);
    freeaddrinfo(address);
    return worked;
}

bool kore_is_listening(const struct settings *settings)
{
    return try_address(settings, false);
}

static void fill_number(GString *text, const char *name, rlim_t number)
{
    g_autofree char *digits = g_strdup_printf("%lu", (unsigned long)number);
    g_string_replace(text, name, digits, 0);
}

bool kore_prepare(const struct settings *settings, struct child *child, GError **error)
{
    /* The web service of a `serve` that was just killed may still be ending. */
    for (int waited = 0; !try_address(settings, true); waited += POLL_MS) {
        if (errno != EADDRINUSE || waited >= PATIENCE_MS)
            return FAIL(error, ERROR_INTERNAL,
                        "could not listen on %s, port %s: %s. CROWDTUNE_PORT names another port",
                        settings->listen, settings->port, g_strerror(errno));
        g_usleep(POLL_MS * 1000);
    }
    g_autofree char *sample = system_path("share/config/kore.conf"), *text = NULL;
    if (!g_file_get_contents(sample, &text, NULL, error))
        return false;

    /* A connection may also have its body in a file. */
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    rlim_t connections = MIN(MOST_CONNECTIONS, (files.rlim_max - 2 * SPARE_FILES) / 2);
    const char *user = g_getenv("CROWDTUNE_USER");
    g_autoptr(GString) configuration = g_string_new(text);
    g_string_replace(configuration, "@LISTEN@", settings->listen, 0);
    g_string_replace(configuration, "@PORT@", settings->port, 0);
    g_string_replace(configuration, "@USER@", user ? user : g_get_user_name(), 0);
    fill_number(configuration, "@CONNECTIONS@", connections);
    fill_number(configuration, "@FILES@", 2 * connections + SPARE_FILES);

    /* Kore splits its configuration at spaces, so every path in it is relative. */
    g_autofree char *module = system_path("lib/web.so"), *link = settings_path(settings, "run/web.so");
    unlink(link);
    if (symlink(module, link) != 0)
        return FAIL_ERRNO(error, "make", link);
    *child = (struct child){
        .name = "the web service",
        .arguments = g_strsplit(user ? "kore -fnq -c kore.conf" : "kore -fnqr -c kore.conf", " ", -1),
        .folder = settings_path(settings, "run"),
        .stop_signal = SIGTERM,
        .patience_ms = PATIENCE_MS,
#ifdef SANITIZER_LIBRARY
        .preload = SANITIZER_LIBRARY,
#endif
    };
    return data_folder_write(settings, "run/kore.conf", configuration->str, 0644, error);
}
