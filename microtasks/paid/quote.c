/* The jobs that an owner waits for: checking a key, and pricing a quote. Neither spends anything. */
#include "microtasks/paid/session.h"

/* After this many attempts at a platform that is down, the owner is told so. */
enum {
    PATIENCE = 5
};

/* Prolific's, an hour. Connect publishes none, and is held to the same. */
static const struct rate {
    const char *currency;
    int least, advised;
} rates[] = {{"GBP", 600, 900}, {"USD", 800, 1200}};

/* Load the facts of a question, put it to the platform, and record what was found or why nothing was. */
static bool ask(struct job *job, const char *load, json_t *find(Session *, GError **), const char *record,
                GError **error)
{
    g_auto(Session) session = {0};
    g_autoptr(GError) failure = NULL;
    json_auto_t *found = session_open(&session, job, load, &failure) ? find(&session, &failure) : NULL;
    return (job->attempts >= PATIENCE || job_is_settled(failure, error)) &&
           db_run(job->db,
                  DB_QUERY(record, db_pass_integer(job->target), db_pass_json(found),
                           db_pass_text(failure ? failure->message : NULL)),
                  error);
}

static json_t *find_account(Session *session, GError **error)
{
    return session->platform->account(&session->client, &session->posting, error);
}

bool job_account(struct job *job, GError **error)
{
    return ask(job, "load_account", find_account, "record_account", error);
}

static bool settle_reward(struct posting *posting, const char *currency, GError **error)
{
    const struct rate *rate = rates;
    while (rate < rates + G_N_ELEMENTS(rates) && !g_str_equal(rate->currency, currency))
        rate++;
    if (rate == rates + G_N_ELEMENTS(rates))
        return FAIL(error, ERROR_INVALID,
                    "The account is in %.10s, and crowdtune knows fair rates only in GBP and USD", currency);
    if (posting->reward == 0)
        posting->reward = (rate->advised * posting->minutes + 59) / 60;
    return posting->reward * 60 >= (int64_t)rate->least * posting->minutes ||
           FAIL(error, ERROR_INVALID,
                "crowd.reward: %.2f %s for %d minutes is below the least rate, %.2f an hour",
                posting->reward / 100.0, currency, posting->minutes, rate->least / 100.0);
}

/* Places are priced in all, less what has been confirmed or committed before, so a change of fees is taken
 * in. */
static json_t *price_places(Session *session, const json_t *account, GError **error)
{
    const json_t *facts = session->facts, *quote = json_object_get(facts, "quote");
    struct posting likely = session->posting;
    if (!settle_reward(&likely, member_text(account, "currency"), error) ||
        !session_check_public_url(session, error))
        return NULL;
    likely.places += member_integer(quote, "places");
    struct posting most = likely;
    most.places = member_integer(facts, "allowed") + member_integer(quote, "places") +
                  member_integer(quote, "spare_places");
    int64_t likely_cost;
    if (!session->platform->price(&session->client, &likely, &likely_cost, error))
        return NULL;
    int64_t most_cost = likely_cost;
    if (most.places != likely.places && !session->platform->price(&session->client, &most, &most_cost, error))
        return NULL;
    json_int_t total = MAX(most_cost - member_integer(facts, "places_cap"), 0);
    json_int_t expected = MAX(likely_cost - member_integer(facts, "places_cost"), 0);
    return json_pack("{sI sI sI sI}", "total", total, "expected", MIN(expected, total), "reward",
                     (json_int_t)likely.reward, "hourly", (json_int_t)likely.reward * 60 / likely.minutes);
}

static json_t *price(Session *session, GError **error)
{
    const json_t *quote = json_object_get(session->facts, "quote");
    json_auto_t *account = find_account(session, error);
    if (!account)
        return NULL;
    json_auto_t *priced =
        member_integer(quote, "amount")
            ? session->platform->price_bonus(&session->client, &session->posting, quote, error)
            : price_places(session, account, error);
    if (!priced)
        return NULL;
    json_object_update_missing(priced, account);
    if (!json_object_get(priced, "expected"))
        json_object_set(priced, "expected", json_object_get(priced, "total"));
    if (member_integer(priced, "expected") <= member_integer(account, "balance"))
        return json_incref(priced);
    error_set(error, ERROR_INVALID, "This costs %.2f %s, and the balance on %s is %.2f. Add funds there",
              member_number(priced, "expected") / 100, member_text(account, "currency"),
              session->platform->label, member_number(account, "balance") / 100);
    return NULL;
}

bool job_quote(struct job *job, GError **error)
{
    return ask(job, "load_quote", price, "record_quote", error);
}
