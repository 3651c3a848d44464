/* Keeping a study's posting in step with the study. Each round reads the platform before it writes to it, and
 * writes totals and states rather than differences, so a round can be cut off anywhere and run again. */
#include "microtasks/paid/session.h"

enum {
    LIVE_POLL_MS = 15000,
    FAKE_POLL_MS = 200,
    LATER = 12, /* times as long */
    RARELY = 40,
    VERIFY_AGAIN_MS = 500
};

static const char *const status_names[] = {[POSTING_DRAFTED] = "drafted",
                                           [POSTING_LIVE] = "live",
                                           [POSTING_PAUSED] = "paused",
                                           [POSTING_CLOSED] = "closed"};

struct round {
    Session session;
    enum posting_status status; /* as read in this round */
    int places;
    const char *state; /* the study's, just after that; NULL if it could not be read */
};

static bool call_sql(const struct round *round, struct db_query *query, GError **error)
{
    return db_run(round->session.job->db, query, error);
}

/* Keep the text that a query returns for as long as the session. */
static const char *fetch_text(struct round *round, struct db_query *query, GError **error)
{
    g_autoptr(PGresult) row = db_fetch(round->session.job->db, query, error);
    return row ? g_string_chunk_insert(round->session.texts, db_field(row, 0, 0).data) : NULL;
}

/* A draft costs nothing. One whose creation had an unclear outcome is found again by its name. */
static bool make_draft(struct round *round, GError **error)
{
    Session *s = &round->session;
    if (s->posting.id || !member_is(s->facts, "state", "running"))
        return true;
    g_autofree char *id = NULL, *way_back = s->platform->way_back(&s->posting);
    if (!session_check_public_url(s, error) || !s->platform->find(&s->client, &s->posting, &id, error) ||
        (!id && !s->platform->create(&s->client, &s->posting, &id, error)))
        return false;
    s->posting.id = fetch_text(
        round, DB_QUERY("record_draft", db_pass_integer(s->study), db_pass_text(id), db_pass_text(way_back)),
        error);
    return s->posting.id != NULL;
}

static bool read_status(struct round *round, GError **error)
{
    Session *s = &round->session;
    if (!s->platform->read(&s->client, &s->posting, &round->status, &round->places, error))
        return false;
    if (round->status != POSTING_CHANGING)
        round->state =
            fetch_text(round,
                       DB_QUERY("record_status", db_pass_integer(s->study),
                                db_pass_text(status_names[round->status]), db_pass_integer(round->places)),
                       error);
    return *error == NULL;
}

/* Enter the places in the ledger, at today's price, and only then buy them. Sets *go if the study still wants
 * them. */
static bool buy_places(struct round *round, bool *go, GError **error)
{
    Session *s = &round->session;
    int64_t cost;
    if (!session_check_public_url(s, error) || !s->platform->price(&s->client, &s->posting, &cost, error))
        return false;
    return db_fetch_flag(s->job->db,
                         DB_QUERY("commit_places", db_pass_integer(s->study),
                                  db_pass_integer(s->posting.places), db_pass_integer(cost)),
                         go, error) &&
           (!*go || round->places >= s->posting.places ||
            s->platform->set_places(&s->client, &s->posting, error));
}

static const struct transition {
    const char *state;
    enum posting_status from, to;
} transitions[] = {
    {"running", POSTING_DRAFTED, POSTING_LIVE},   {"running", POSTING_PAUSED, POSTING_LIVE},
    {"paused", POSTING_LIVE, POSTING_PAUSED},     {"finished", POSTING_LIVE, POSTING_CLOSED},
    {"finished", POSTING_PAUSED, POSTING_CLOSED},
};

static bool follow_study(struct round *round, GError **error)
{
    Session *s = &round->session;
    for (const struct transition *t = transitions; t < transitions + G_N_ELEMENTS(transitions); t++) {
        if (g_strcmp0(round->state, t->state) != 0 || round->status != t->from)
            continue;
        bool go = true;
        if (t->from == POSTING_DRAFTED && round->places > s->posting.places)
            return FAIL(
                error, ERROR_INVALID,
                "The draft on %s has been given more places than were confirmed, so it is not published",
                s->platform->label);
        if (t->from == POSTING_DRAFTED && !buy_places(round, &go, error))
            return false;
        if (t->to != POSTING_LIVE && !db_fetch_flag(s->job->db,
                                                    DB_QUERY("begin_halt", db_pass_integer(s->study),
                                                             db_pass_bool(t->to == POSTING_CLOSED)),
                                                    &go, error))
            return false;
        return !go || s->platform->move(&s->client, &s->posting, t->from, t->to, error);
    }
    return true;
}

static bool add_places(struct round *round, GError **error)
{
    bool go;
    return g_strcmp0(round->state, "running") != 0 || round->status == POSTING_DRAFTED ||
           round->places >= round->session.posting.places || buy_places(round, &go, error);
}

static bool record_submissions(const Session *s, const json_t *list, GError **error)
{
    return db_run(s->job->db, DB_QUERY("record_submissions", db_pass_integer(s->study), db_pass_json(list)),
                  error);
}

static bool read_submissions(struct round *round, GError **error)
{
    Session *s = &round->session;
    json_auto_t *list = json_array();
    return s->platform->submissions(&s->client, &s->posting, list, error) &&
           record_submissions(s, list, error);
}

/* A sitting counts as paid only once a later reading shows it approved. Nobody is ever rejected. */
static bool approve_finished(struct round *round, GError **error)
{
    Session *s = &round->session;
    json_auto_t *due = NULL;
    if (!db_fetch_json(s->job->db, DB_QUERY("due_approvals", db_pass_integer(s->study)), &due, error))
        return false;
    for (size_t i = 0; i < json_array_size(due); i++) {
        const json_t *submission = json_array_get(due, i);
        g_autoptr(GError) refusal = NULL;
        if (!s->platform->approve(&s->client, &s->posting, submission, &refusal) &&
            !(job_is_settled(refusal, error) &&
              call_sql(round,
                       DB_QUERY("refuse_approval", db_pass_integer(s->study),
                                db_pass_text(member_text(submission, "ticket")),
                                db_pass_text(refusal->message)),
                       error)))
            return false;
    }
    return true;
}

static bool pay_bonuses(struct round *round, GError **error)
{
    return bonus_advance(&round->session, error);
}

/* Stopping comes before anything that may fail. A step that is refused does not keep workers from being paid.
 */
static bool (*const steps[])(struct round *round, GError **error) = {
    make_draft, read_status, follow_study, read_submissions, approve_finished, pay_bonuses, add_places,
};

static bool run_steps(struct round *round, GError **first_refusal, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(steps) && (i == 0 || round->session.posting.id); i++) {
        g_autoptr(GError) refusal = NULL;
        if (!steps[i](round, &refusal) && !job_is_settled(refusal, error))
            return false;
        if (!*first_refusal)
            *first_refusal = g_steal_pointer(&refusal);
    }
    return true;
}

bool job_recruit(struct job *job, GError **error)
{
    struct round round = {0};
    g_autoptr(GError) refusal = NULL;
    bool ran = session_open(&round.session, job, "load_posting", &refusal)
                   ? run_steps(&round, &refusal, error)
                   : job_is_settled(refusal, error);
    const char *when = ran ? fetch_text(&round,
                                        DB_QUERY("close_round", db_pass_integer(job->target),
                                                 db_pass_text(refusal ? refusal->message : NULL)),
                                        error)
                           : NULL;
    if (when && !g_str_equal(when, "never"))
        job->again_ms =
            (client_is_fake() ? FAKE_POLL_MS : LIVE_POLL_MS) * (g_str_equal(when, "rarely")  ? RARELY
                                                                : g_str_equal(when, "later") ? LATER
                                                                                             : 1);
    session_clear(&round.session);
    return *error == NULL;
}

bool job_verify(struct job *job, GError **error)
{
    g_auto(Session) s = {0};
    json_auto_t *list = json_array();
    if (!session_open(&s, job, "load_arrival", error) ||
        !s.platform->verify(&s.client, &s.posting, member_text(s.facts, "ticket"), list, error) ||
        !record_submissions(&s, list, error))
        return false;
    /* A worker can be quicker than the platform's own record. */
    if (member_is(json_array_get(list, 0), "status", "reserved") && member_flag(s.facts, "patient"))
        job->again_ms = VERIFY_AGAIN_MS;
    return job->again_ms || db_run(job->db, DB_QUERY("record_arrival", db_pass_integer(job->target)), error);
}
