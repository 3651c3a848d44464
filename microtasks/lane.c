#include "microtasks/lane.h"

#include <malloc.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include "microtasks/jobs.h"
#include "microtasks/kept.h"

enum {
    RECONNECT_MS = 250,
    SWEEP_MS = 10 * 60 * 1000,
    LONG_REST_MS = 1000,
};

static const struct kind {
    const char *name;
    job_action *action;
    enum lane lane;
} kinds[] = {
    {"fit", job_fit, LANE_FIT},
    {"stock", job_stock, LANE_QUICK},
    {"rehearse", job_rehearse, LANE_QUICK},
    {"learn", job_learn, LANE_LEARN},
    {"groups", job_groups, LANE_GROUPS},
    {"mine", job_mine, LANE_FIT},
    {"preview", job_preview, LANE_PREVIEW},
    {"export", job_export, LANE_EXPORT},
    {"recruit", job_recruit, LANE_RECRUIT},
    {"account", job_account, LANE_ASK},
    {"quote", job_quote, LANE_ASK},
    {"verify", job_verify, LANE_ASK},
    {"credit", job_credit, LANE_ASK},
    {"sweep", job_sweep, LANE_EXPORT},
};

bool job_sweep(struct job *job, GError **error)
{
    job->again_ms = SWEEP_MS;
    return db_run(job->db, DB_QUERY("sweep"), error);
}

bool job_is_settled(const GError *outcome, GError **error)
{
    return !outcome || outcome->code == ERROR_INVALID || FAIL(error, outcome->code, "%s", outcome->message);
}

/* A job that hangs ends as one that crashes does. */
static bool act(struct post *post, const struct kind *kind, struct job *job, unsigned seconds, GError **error)
{
    post->target = job->target;
    post->holder = PQbackendPID(job->db);
    post->kind = kind->name;
    alarm(seconds);
    bool done = kind->action(job, error);
    alarm(0);
    post->kind = NULL;
    return done;
}

static bool report_crash(PGconn *db, struct post *post, GError **error)
{
    if (!post->kind)
        return true;
    const char *cause = !WIFSIGNALED(post->status)          ? "it exited"
                        : WTERMSIG(post->status) == SIGALRM ? "it took too long"
                                                            : g_strsignal(WTERMSIG(post->status));
    bool set_aside;
    if (!db_fetch_flag(db,
                       DB_QUERY("crash_job", db_pass_text(post->kind), db_pass_integer(post->target),
                                db_pass_integer(post->holder), db_pass_text(cause)),
                       &set_aside, error))
        return false;
    log_line("%s %" G_GINT64_FORMAT ": crashed (%s); %s", post->kind, post->target, cause,
             set_aside ? "setting it aside" : "trying again");
    post->kind = NULL;
    return true;
}

/* Fails only if the outcome could not be recorded. */
static bool run_job(PGconn *db, struct post *post, const PGresult *claim, GError **error)
{
    const char *name = db_column(claim, 0, "kind").data;
    int64_t target = db_integer(db_column(claim, 0, "target"));
    const struct kind *kind = kinds;
    while (!g_str_equal(kind->name, name))
        kind++;
    struct job job = {.db = db, .target = target, .attempts = db_integer(db_column(claim, 0, "attempts"))};
    g_autoptr(GError) failure = NULL;
    unsigned seconds = db_integer(db_column(claim, 0, "seconds"));
    if (act(post, kind, &job, seconds, &failure) || failure->code == ERROR_NOT_FOUND)
        return db_run(db,
                      DB_QUERY("finish_job", db_pass_text(name), db_pass_integer(target),
                               job.again_ms && !failure ? db_pass_integer(job.again_ms) : DB_NULL),
                      error);

    if (PQtransactionStatus(db) != PQTRANS_IDLE && !db_execute(db, "ROLLBACK", error))
        return false;
    g_autoptr(PGresult) delay =
        db_fetch(db,
                 DB_QUERY("fail_job", db_pass_text(name), db_pass_integer(target),
                          db_pass_text(failure->message), db_pass_integer(job.wait_ms)),
                 error);
    if (delay)
        log_line("%s %" G_GINT64_FORMAT ": %s; trying again in %.1f s", name, target, failure->message,
                 db_double(db_field(delay, 0, 0)));
    return delay != NULL;
}

/* Whether a job was queued since the last call. */
static bool take_notifications(PGconn *db)
{
    bool any = false;
    for (PGnotify *notification; (notification = PQnotifies(db)); PQfreemem(notification))
        any = true;
    return any;
}

static void rest(PGconn *db, int ms)
{
    struct pollfd socket = {.fd = PQsocket(db), .events = POLLIN};
    kept_expire();
    if (!take_notifications(db) && poll(&socket, 1, ms) == 0 && ms >= LONG_REST_MS)
        malloc_trim(0); /* give back what a large fit took */
    PQconsumeInput(db);
    take_notifications(db);
}

/* Returns when the database fails. */
static void serve(PGconn *db, struct post *post, GError **error)
{
    /* What most jobs write can be made again, and is finished in the same log, so their commits need not wait
     * for the disk. A payment's record must be there before the payment is made. */
    g_autoptr(GString) setup = g_string_new(NULL);
    g_string_printf(setup, "SET synchronous_commit = %s;", post->lane == LANE_RECRUIT ? "on" : "off");
    g_autoptr(GString) names = g_string_new(NULL);
    for (const struct kind *kind = kinds; kind < kinds + G_N_ELEMENTS(kinds); kind++) {
        if (kind->lane != post->lane)
            continue;
        g_string_append_printf(setup, "LISTEN job_%s;", kind->name);
        g_string_append_printf(names, "%c%s", names->len ? ',' : '{', kind->name);
    }
    g_string_append_c(names, '}');
    if (!db_execute(db, setup->str, error) || !report_crash(db, post, error))
        return;
    for (;;) {
        g_autoptr(PGresult) claim = db_fetch(
            db, DB_QUERY("claim_job", db_pass_text(names->str), db_pass_bool(post->small_only)), error);
        if (!claim)
            return;
        if (!db_column(claim, 0, "kind").data)
            rest(db, db_integer(db_column(claim, 0, "wait_ms")));
        else if (!run_job(db, post, claim, error))
            return;
        else
            take_notifications(db);
    }
}

_Noreturn void lane_run(struct post *post)
{
    for (bool reported = false;; g_usleep(RECONNECT_MS * 1000)) {
        g_autoptr(GError) error = NULL;
        g_autoptr(PGconn) db = db_connect(&error);
        if (db)
            serve(db, post, &error);
        /* One lane speaks for all, and once for each outage. */
        if (post->lane == LANE_QUICK && (db || !reported))
            log_line("%s; reconnecting", g_strchomp(error->message));
        reported = true;
    }
}
