/* The private PostgreSQL. It listens only on a Unix socket in the abstract namespace, which has no file to
 * fit into 107 bytes or to clean up, and admits only the user who runs crowdtune. */
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/data_folder.h"
#include "cli/serve/services.h"
#include "common/system.h"
#include "common/token.h"

#define INSTALLED "/usr/lib/postgresql"

/* The version that made the database, or else the newest that is installed. */
static char *find_programs(const char *cluster, GError **error)
{
    g_autofree char *marker = g_build_filename(cluster, "PG_VERSION", NULL);
    g_autofree char *made_by = NULL;
    g_file_get_contents(marker, &made_by, NULL, NULL);
    g_autoptr(GPtrArray) versions = system_list(INSTALLED, NULL);
    for (size_t i = versions ? versions->len : 0; i-- > 0;) {
        g_autofree char *server = g_build_filename(INSTALLED, versions->pdata[i], "bin", "postgres", NULL);
        if (access(server, X_OK) == 0 && (!made_by || g_str_equal(g_strstrip(made_by), versions->pdata[i])))
            return g_path_get_dirname(server);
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
    };
}

/* It is made under another name, so that one which was interrupted is never taken for a database. */
static bool create_cluster(const struct settings *settings, const char *programs, const char *cluster,
                           GError **error)
{
    g_autofree char *name = g_strdup_printf("postgres.new.%d", getpid());
    g_autofree char *fresh = settings_path(settings, name),
                    *initdb = g_build_filename(programs, "initdb", NULL);
    struct child child = describe(settings, "initdb",
                                  (const char *[]){initdb, "--pgdata", fresh, "--username=crowdtune",
                                                   "--auth=reject", "--encoding=UTF8", "--locale=C", NULL});
    bool made = data_folder_add(settings, name, error) && child_run(&child, error) &&
                (rename(fresh, cluster) == 0 || FAIL_ERRNO(error, "rename", fresh));
    rmdir(fresh);
    child_clear(&child);
    return made;
}

bool postgres_prepare(const struct settings *settings, struct child *child, GError **error)
{
    g_autofree char *cluster = settings_path(settings, "postgres");
    g_autofree char *programs = find_programs(cluster, error);
    if (!programs || (access(cluster, F_OK) != 0 && !create_cluster(settings, programs, cluster, error)))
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
    g_autofree char *server = g_build_filename(programs, "postgres", NULL),
                    *run = settings_path(settings, "run");
    g_autofree char *data = g_strconcat("--data_directory=", cluster, NULL);
    *child = describe(settings, "PostgreSQL", (const char *[]){server, "-D", run, data, "-k", socket, NULL});
    g_setenv("CROWDTUNE_DATABASE_URL", url, true);
    return data_folder_write(settings, "run/database", url, 0600, error);
}
