/* crowdtune serve: start the database, the engine and the web service, and start again whichever ends. */
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "cli/commands.h"
#include "cli/data_folder.h"
#include "cli/serve/services.h"
#include "common/seal.h"
#include "common/system.h"
#include "common/token.h"
#include "db/db.h"

enum {
    POSTGRES,
    ENGINE,
    WEB,
    CHILDREN
};
enum {
    POLL_MS = 20,
    RESTART_MS = 300,
    START_MS = 10000,
    WEB_PATIENCE_MS = 2000,
    POSTGRES_PATIENCE_MS = 12000
};

struct supervisor {
    const struct settings *settings;
    struct child children[CHILDREN];
    sigset_t signals;
    bool stopping;
};

/* Sleep for this long, or until a child ends. Returns false once a signal has asked us to stop. */
static bool carry_on(struct supervisor *supervisor, int ms)
{
    int signal =
        sigtimedwait(&supervisor->signals, NULL, &(struct timespec){ms / 1000, ms % 1000 * 1000000L});
    supervisor->stopping |= signal > 0 && signal != SIGCHLD;
    return !supervisor->stopping;
}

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

/* A private PostgreSQL may take long to recover from a crash, or refuse to start while a killed one's last
 * processes are ending. Returns NULL on failure, or on being stopped. */
static PGconn *await_database(struct supervisor *supervisor, GError **error)
{
    struct child *postgres = &supervisor->children[POSTGRES];
    int64_t deadline = g_get_monotonic_time() + START_MS * 1000L;
    while (carry_on(supervisor, 0)) {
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

static bool store_hash(PGconn *db, const char *function, const char *secret, GError **error)
{
    struct token_hash hash = token_hash(secret);
    return db_run(db, DB_QUERY(function, db_pass_bytes(hash.bytes, sizeof hash.bytes)), error);
}

static void greet(const struct settings *settings, const struct token *token)
{
    g_autofree char *link = token_signin_link(settings->base_url, token);
    printf("\ncrowdtune is running, with its data in %s. Open this link to sign in:\n\n    %s\n\n",
           settings->data, link);
    if (g_str_equal(settings->reach, "machine"))
        puts("Only this machine can reach it. CROWDTUNE_LISTEN=0.0.0.0 opens it to the local network.");
    puts("Ctrl-C stops it.");
    fflush(stdout);
}

static bool pass_on_settings(const struct settings *settings, GError **error)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", error);
    g_autofree char *secret = self ? data_folder_ensure_key(settings, "secret.key", error) : NULL;
    if (!secret)
        return false;
    g_autofree char *seal_key = seal_public_key(secret), *secret_file = settings_path(settings, "secret.key");
    g_setenv("CROWDTUNE_SEAL_KEY", seal_key, true);
    g_setenv("CROWDTUNE_SECRET_FILE", secret_file, true);
    g_autofree char *home = g_path_get_dirname(self), *tmp = settings_path(settings, "tmp");
    g_setenv("CROWDTUNE_HOME", home, true);
    g_setenv("CROWDTUNE_PORT", settings->port, true);
    g_setenv("CROWDTUNE_BASE_URL", settings->base_url, true);
    g_setenv("CROWDTUNE_REACH", settings->reach, true);
    g_setenv("TMPDIR", tmp, true);
    return true;
}

static bool start(struct supervisor *supervisor, GError **error)
{
    const struct settings *settings = supervisor->settings;
    struct child *children = supervisor->children;
    if (!data_folder_open(settings, error) || !pass_on_settings(settings, error) ||
        !kore_prepare(settings, &children[WEB], error) ||
        (!settings->database_url && !postgres_prepare(settings, &children[POSTGRES], error)))
        return false;
    g_autofree char *engine = system_path("lib/engine");
    children[ENGINE] = (struct child){.name = "the engine",
                                      .arguments = g_strdupv((char *[]){engine, NULL}),
                                      .folder = g_strdup("/"),
                                      .stop_signal = SIGTERM};

    struct token link = token_new();
    g_autofree char *key = data_folder_ensure_key(settings, "owner.key", error);
    g_autoptr(PGconn) db = key ? await_database(supervisor, error) : NULL;
    if (!db || !db_migrate(db, error) ||
        !db_run(db, DB_QUERY("set_platform_mode", db_pass_bool(settings->fake_platforms)), error) ||
        !store_hash(db, "set_owner_key", key, error) ||
        !store_hash(db, "add_signin_link", link.text, error) || !child_start(&children[ENGINE], error) ||
        !child_start(&children[WEB], error))
        return false;
    do {
        for (int i = ENGINE; i < CHILDREN; i++)
            if (child_has_ended(&children[i]))
                return FAIL(error, ERROR_INTERNAL, "%s did not start", children[i].name);
    } while (carry_on(supervisor, POLL_MS) && !kore_is_listening(settings));
    greet(settings, &link);
    return true;
}

static bool watch(struct supervisor *supervisor, GError **error)
{
    while (carry_on(supervisor, 1000)) {
        for (struct child *child = supervisor->children; child < supervisor->children + CHILDREN; child++) {
            if (!child_has_ended(child))
                continue;
            log_line("%s ended; starting it again", child->name);
            g_usleep(RESTART_MS * 1000);
            reap_orphans(supervisor);
            if (!child_start(child, error))
                return false;
        }
        reap_orphans(supervisor);
    }
    return true;
}

bool command_serve(const struct invocation *invocation, GError **error)
{
    struct supervisor supervisor = {.settings = &invocation->settings};
    const int handled[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGCHLD};
    sigemptyset(&supervisor.signals);
    for (size_t i = 0; i < G_N_ELEMENTS(handled); i++)
        sigaddset(&supervisor.signals, handled[i]);
    /* Under nohup, losing the terminal is no reason to stop. */
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler == SIG_IGN)
        sigdelset(&supervisor.signals, SIGHUP);
    sigprocmask(SIG_BLOCK, &supervisor.signals, NULL);
    signal(SIGPIPE, SIG_IGN);
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    if (start(&supervisor, error))
        watch(&supervisor, error);
    for (int i = CHILDREN; i-- > 0;) {
        child_stop(&supervisor.children[i], i == POSTGRES ? POSTGRES_PATIENCE_MS : WEB_PATIENCE_MS);
        child_clear(&supervisor.children[i]);
    }
    return *error == NULL;
}
