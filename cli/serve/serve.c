/* crowdtune serve: start the database, the engine and the web service, and start again whichever ends. */
#include <pwd.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "cli/data_folder.h"
#include "cli/serve/monitor.h"
#include "cli/serve/services.h"
#include "cli/serve/signals.h"
#include "cli/serve/welcome.h"
#include "common/seal.h"
#include "common/system.h"

enum {
    POSTGRES,
    ENGINE,
    WEB,
    CHILDREN
};
enum {
    POLL_MS = 20,
    WATCH_MS = 1000,
    FIRST_PAUSE_MS = 100,
    LONGEST_PAUSE_MS = 3200,
    ENGINE_PATIENCE_MS = 2000
};

struct supervisor {
    const struct invocation *in;
    struct child children[CHILDREN]; /* one without a name is not ours to run */
    struct monitor monitor;
};

/* Collect the processes that a killed child left to us. */
static void reap_orphans(const struct supervisor *supervisor)
{
    for (siginfo_t ended = {0}; waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid;
         ended.si_pid = 0) {
        for (int i = 0; i < CHILDREN; i++)
            if (ended.si_pid == supervisor->children[i].pid)
                return;
        waitpid(ended.si_pid, NULL, 0);
    }
}

static void pass_on_settings(const struct settings *settings, const char *secret)
{
    g_autofree char *seal_key = seal_public_key(secret), *secret_file = settings_path(settings, "secret.key");
    g_autofree char *tmp = settings_path(settings, "tmp");
    g_setenv("CROWDTUNE_SEAL_KEY", seal_key, true);
    g_setenv("CROWDTUNE_SECRET_FILE", secret_file, true);
    g_setenv("CROWDTUNE_BASE_URL", settings->base_url, true);
    g_setenv("CROWDTUNE_REACH", settings->reach, true);
    g_setenv("CROWDTUNE_PORT", settings->port, true);
    g_setenv("TMPDIR", tmp, true);
    /* libpq looks for certificates under HOME, and gives up on TLS if it may not enter root's. */
    const struct passwd *user = g_getenv("CROWDTUNE_USER") ? getpwnam(g_getenv("CROWDTUNE_USER")) : NULL;
    if (user)
        g_setenv("HOME", user->pw_dir, true);
}

static bool prepare(struct supervisor *supervisor, GError **error)
{
    const struct settings *settings = &supervisor->in->settings;
    const char *only = supervisor->in->only;
    struct child *children = supervisor->children;
    if (only && !settings->database_url)
        return FAIL(error, ERROR_USAGE, "--only needs a database to share: set CROWDTUNE_DATABASE_URL");
    if (!data_folder_open(settings, error))
        return false;
    monitor_disk(&supervisor->monitor);
    supervisor->monitor.secret = data_folder_ensure_key(settings, "secret.key", error);
    if (!supervisor->monitor.secret)
        return false;
    pass_on_settings(settings, supervisor->monitor.secret);
    g_autofree char *engine = system_path("lib/engine");
    if (g_strcmp0(only, "web") != 0)
        children[ENGINE] = (struct child){.name = "the engine",
                                          .arguments = g_strdupv((char *[]){engine, NULL}),
                                          .folder = g_strdup("/"),
                                          .stop_signal = SIGTERM,
                                          .patience_ms = ENGINE_PATIENCE_MS};
    return (g_strcmp0(only, "engine") == 0 || kore_prepare(settings, &children[WEB], error)) &&
           (settings->database_url || postgres_prepare(settings, &children[POSTGRES], error));
}

static bool start(struct supervisor *supervisor, GError **error)
{
    const struct settings *settings = &supervisor->in->settings;
    struct child *children = supervisor->children;
    PGconn *db = supervisor->monitor.db = postgres_await(&children[POSTGRES], error);
    if (!db || !db_migrate(db, error) || !monitor_enlist(&supervisor->monitor, supervisor->in->only, error) ||
        !db_run(db, DB_QUERY("set_platform_mode", db_pass_bool(settings->fake_platforms)), error) ||
        (children[WEB].name && !welcome_owner_key(settings, db, error)))
        return false;
    for (int i = ENGINE; i < CHILDREN; i++)
        if (children[i].name && !child_start(&children[i], error))
            return false;
    do {
        if (!signals_carry_on(POLL_MS))
            return false;
        for (int i = ENGINE; i < CHILDREN; i++)
            if (child_has_ended(&children[i]))
                return FAIL(error, ERROR_INTERNAL, "%s did not start", children[i].name);
    } while (children[WEB].name && !kore_is_listening(settings));
    return welcome_greet(supervisor->in, db, error);
}

/* Whether any child has ended, or could not be started. */
static bool notice_endings(struct supervisor *supervisor)
{
    bool any = false;
    for (struct child *child = supervisor->children; child < supervisor->children + CHILDREN; child++) {
        if (child_has_ended(child))
            log_line("%s ended; starting it again%s%s", child->name, child->log ? ". Its output is in " : "",
                     child->log ? child->log : "");
        any |= child->name && !child->pid;
    }
    return any;
}

static void restart(struct supervisor *supervisor)
{
    for (struct child *child = supervisor->children; child < supervisor->children + CHILDREN; child++) {
        g_autoptr(GError) failure = NULL;
        if (child->name && !child->pid && !child_start(child, &failure))
            log_line("%s; trying again", failure->message);
    }
}

/* The pause before a restart grows while children keep ending, as PostgreSQL does on a full disk. */
static void watch(struct supervisor *supervisor, GError **error)
{
    int pause_ms = FIRST_PAUSE_MS;
    int64_t restarted = 0;
    while (signals_carry_on(WATCH_MS)) {
        monitor_disk(&supervisor->monitor);
        if (!notice_endings(supervisor)) {
            reap_orphans(supervisor);
            if (!monitor_database(&supervisor->monitor, error))
                return;
            continue;
        }
        bool again = g_get_monotonic_time() - restarted < WATCH_MS * 1000L;
        pause_ms = again ? MIN(2 * pause_ms, LONGEST_PAUSE_MS) : FIRST_PAUSE_MS;
        g_usleep(pause_ms * 1000);
        reap_orphans(supervisor);
        restart(supervisor);
        restarted = g_get_monotonic_time();
    }
}

bool command_serve(const struct invocation *invocation, GError **error)
{
    struct supervisor supervisor = {.in = invocation, .monitor.settings = &invocation->settings};
    signals_hold();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    if (prepare(&supervisor, error) && start(&supervisor, error))
        watch(&supervisor, error);
    for (int i = CHILDREN; i-- > 0;) {
        child_stop(&supervisor.children[i]);
        child_clear(&supervisor.children[i]);
    }
    monitor_clear(&supervisor.monitor);
    return *error == NULL;
}
