/* The private PostgreSQL. It listens only on a Unix socket in the abstract namespace, which has no file to
 * fit into 107 bytes or to clean up, and admits only the user who runs crowdtune. */
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/data_folder.h"
#include "cli/serve/services.h"
#include "cli/serve/signals.h"
#include "common/system.h"
#include "common/token.h"

#define INSTALLED "/usr/lib/postgresql"

enum {
    POLL_MS = 20,
    START_MS = 10000,
    PATIENCE_MS = 12000
};

char *postgres_find(const struct settings *settings, const char *name, GError **error)
{
    g_autofree char *made_by =
        settings->database_url ? NULL : data_folder_read(settings, "postgres/PG_VERSION", NULL);
    g_autoptr(GPtrArray) versions = system_list(INSTALLED, NULL);
    for (size_t i = versions ? versions->len : 0; i-- > 0;) {
        g_autofree char *program = g_build_filename(INSTALLED, versions->pdata[i], "bin", name, NULL);
        if (access(program, X_OK) == 0 && (!made_by || g_str_equal(g_strstrip(made_by), versions->pdata[i])))
            return g_steal_pointer(&program);
    }
    error_set(error, ERROR_INTERNAL, "PostgreSQL is not installed: install the package postgresql%s%s",
              made_by ? "-" : "", made_by ? g_strstrip(made_by) : "");
    return NULL;
}

static struct child describe(const struct settings *settings, const char *name, const char *const *arguments)
{
    return (struct child){
        .name = name,
        .arguments = g_strdupv((char **)arguments),
        .folder = g_strdup(settings->data),
        .log = settings_path(settings, "postgres.log"),
        .unprivileged = true,
        .stop_signal = SIGINT, /* a fast shutdown */
        .patience_ms = PATIENCE_MS,
    };
}

/* It is made under another name, so that one which was interrupted is never taken for a database. */
static bool create_cluster(const struct settings *settings, const char *cluster, GError **error)
{
    g_autofree char *initdb = postgres_find(settings, "initdb", error);
    if (!initdb)
        return false;
    g_autofree char *name = g_strdup_printf("postgres.new.%d", getpid());
    g_autofree char *fresh = settings_path(settings, name);
    data_folder_remove(settings, name); /* in a container, process ids repeat */
    struct child child = describe(settings, "initdb",
                                  (const char *[]){initdb, "--pgdata", fresh, "--username=crowdtune",
                                                   "--auth=reject", "--encoding=UTF8", "--locale=C", NULL});
    bool made = data_folder_add(settings, name, error) && child_run(&child, error) &&
                (rename(fresh, cluster) == 0 || FAIL_ERRNO(error, "rename", fresh));
    data_folder_remove(settings, name);
    child_clear(&child);
    return made;
}

/* PostgreSQL refuses to start if its lock file is empty, or names any process of the same user: a zombie, or
 * one that has the id since a reboot. It has another guard, in shared memory, against its own stragglers. */
static void remove_stale_lock(const struct child *child)
{
    g_autofree char *lock = g_build_filename(child->folder, "postgres", "postmaster.pid", NULL), *text = NULL;
    if (!g_file_get_contents(lock, &text, NULL, NULL))
        return;
    g_autofree char *process = g_strdup_printf("/proc/%ld/cmdline", labs(strtol(text, NULL, 10))),
                    *program = NULL;
    if (!g_file_get_contents(process, &program, NULL, NULL) || !g_str_has_suffix(program, "postgres"))
        unlink(lock);
}

bool postgres_prepare(const struct settings *settings, struct child *child, GError **error)
{
    g_autofree char *cluster = settings_path(settings, "postgres");
    g_autofree char *server = postgres_find(settings, "postgres", error);
    if (!server || (access(cluster, F_OK) != 0 && !create_cluster(settings, cluster, error)))
        return false;

    g_autofree char *sample = system_path("share/config/postgresql.conf"), *configuration = NULL;
    g_autofree char *users =
        g_strdup_printf("crowdtune \"%s\" crowdtune\n%s", g_get_user_name(),
                        g_getenv("CROWDTUNE_USER") ? "crowdtune postgres crowdtune\n" : "");
    if (!g_file_get_contents(sample, &configuration, NULL, error) ||
        !data_folder_write(settings, "run/postgresql.conf", configuration, 0644, error) ||
        !data_folder_write(settings, "run/pg_hba.conf", "local all crowdtune peer map=crowdtune\n", 0644,
                           error) ||
        !data_folder_write(settings, "run/pg_ident.conf", users, 0644, error))
        return false;

    /* Anyone may bind an abstract name, so ours can't be guessed. */
    struct token random = token_new();
    g_autofree char *socket = g_strdup_printf("@crowdtune-%.22s", random.text);
    g_autofree char *url = g_strdup_printf("host=%s port=5432 user=crowdtune dbname=postgres", socket);
    g_autofree char *run = settings_path(settings, "run");
    g_autofree char *data = g_strconcat("--data_directory=", cluster, NULL);
    *child = describe(settings, "PostgreSQL", (const char *[]){server, "-D", run, data, "-k", socket, NULL});
    child->tidy = remove_stale_lock;
    g_setenv("CROWDTUNE_DATABASE_URL", url, true);
    return data_folder_write(settings, "run/database", url, 0600, error);
}

/* A private PostgreSQL may take long to recover from a crash, or refuse to start while a killed one's last
 * processes are ending. */
PGconn *postgres_await(struct child *postgres, GError **error)
{
    int64_t deadline = g_get_monotonic_time() + START_MS * 1000L;
    while (signals_carry_on(0)) {
        bool late = g_get_monotonic_time() > deadline;
        PGconn *db = db_connect(late && !postgres->name ? error : NULL);
        if (db || *error)
            return db;
        if (child_has_ended(postgres) && late) {
            error_set(error, ERROR_INTERNAL, "PostgreSQL does not start. Its output is in %s", postgres->log);
            return NULL;
        }
        if (postgres->name && !postgres->pid && !child_start(postgres, error))
            return NULL;
        g_usleep(POLL_MS * 1000);
    }
    return NULL;
}
