/* Prolific, after its OpenAPI file. Money is in minor units everywhere but in the bonus CSV. */
#include "microtasks/crowds/platform.h"

static const struct {
    const char *theirs, *ours;
} submission_statuses[] = {
    {"RESERVED", "reserved"}, {"ACTIVE", "working"},        {"AWAITING REVIEW", "submitted"},
    {"APPROVED", "approved"}, {"RETURNED", "withdrawn"},    {"TIMED-OUT", "withdrawn"},
    {"REJECTED", "declined"}, {"SCREENED OUT", "declined"}, {"PARTIALLY APPROVED", "declined"},
};

static const struct {
    const char *theirs;
    enum posting_status ours;
} posting_statuses[] = {
    {"UNPUBLISHED", POSTING_DRAFTED},    {"ACTIVE", POSTING_LIVE},      {"PAUSED", POSTING_PAUSED},
    {"AWAITING REVIEW", POSTING_CLOSED}, {"COMPLETED", POSTING_CLOSED},
};

/* An amount that is about to be spent, which is never rounded down. */
static bool read_cost(const struct client *client, const json_t *reply, const char *key, int64_t *cost,
                      GError **error)
{
    *cost = ceil(member_number(reply, key) - 1e-6);
    return client_expect(client, *cost > 0, key, error);
}

/* `chosen`, or else the id of the first result in a listing. Takes the listing. */
static char *choose(const char *chosen, json_t *listing, const char *what, GError **error)
{
    json_auto_t *taken = listing;
    const char *first = member_text(json_array_get(json_object_get(taken, "results"), 0), "id");
    if (taken && !chosen && !first)
        error_set(error, ERROR_INVALID, "The Prolific account has no %s. Make one on Prolific's site", what);
    return taken ? g_strdup(chosen ? chosen : first) : NULL;
}

static json_t *account(struct client *client, const struct posting *posting, GError **error)
{
    json_auto_t *user = client_call(client, error, "check the key", "GET", NULL, "/users/me/");
    if (!user)
        return NULL;
    g_autofree char *workspace =
        choose(posting->workspace, client_call(client, error, "list workspaces", "GET", NULL, "/workspaces/"),
               "workspace", error);
    if (!workspace)
        return NULL;
    g_autofree char *project = choose(
        posting->project,
        client_call(client, error, "list projects", "GET", NULL, "/workspaces/%s/projects/", workspace),
        "project in its workspace", error);
    json_auto_t *funds = project ? client_call(client, error, "read the balance", "GET", NULL,
                                               "/workspaces/%s/balance/", workspace)
                                 : NULL;
    if (!funds || !client_expect(client, member_text(funds, "currency_code"), "a currency", error))
        return NULL;
    /* The cost calculator speaks the account's currency, and the study is paid in the workspace's. */
    if (member_text(user, "currency_code") &&
        !member_is(funds, "currency_code", member_text(user, "currency_code"))) {
        error_set(error, ERROR_INVALID,
                  "The workspace and the account have different currencies, so Prolific can't "
                  "quote a price. Choose a workspace in the account's currency");
        return NULL;
    }
    return json_pack("{ss sI ss ss}", "currency", member_text(funds, "currency_code"), "balance",
                     (json_int_t)floor(member_number(funds, "available_balance")), "workspace", workspace,
                     "project", project);
}

static bool price(struct client *client, const struct posting *posting, int64_t *cost, GError **error)
{
    json_auto_t *reply = client_call(client, error, "get a price", "POST",
                                     json_pack("{sI si}", "reward", (json_int_t)posting->reward,
                                               "total_available_places", posting->places),
                                     "/study-cost-calculator/");
    return reply && read_cost(client, reply, "total_cost", cost, error);
}

/* Append every page of a listing to `results`. A page past the end is an error, so only a link says that one
 * follows. */
static bool list_all(struct client *client, const struct posting *posting, bool of_submissions,
                     json_t *results, GError **error)
{
    for (int page = 1; page <= MOST_PAGES; page++) {
        json_auto_t *reply =
            of_submissions ? client_call(client, error, "list submissions", "GET", NULL,
                                         "/submissions/?study=%s&ordering=started_at&page_size=100&page=%d",
                                         posting->id, page)
                           : client_call(client, error, "list studies", "GET", NULL,
                                         "/projects/%s/studies/?ordering=-date_created&page_size=100&page=%d",
                                         posting->project, page);
        if (!reply ||
            !client_expect(client, json_array_extend(results, json_object_get(reply, "results")) == 0,
                           "results", error))
            return false;
        if (!member_text(json_object_get(json_object_get(reply, "_links"), "next"), "href"))
            return true;
    }
    return client_expect(client, false, "a last page", error);
}

static bool find(struct client *client, const struct posting *posting, char **id, GError **error)
{
    json_auto_t *studies = json_array();
    if (!list_all(client, posting, false, studies, error))
        return false;
    for (size_t i = 0; i < json_array_size(studies) && !*id; i++)
        if (member_is(json_array_get(studies, i), "internal_name", posting->internal_name))
            *id = g_strdup(member_text(json_array_get(studies, i), "id"));
    return true;
}

static bool create(struct client *client, const struct posting *posting, char **id, GError **error)
{
    /* Twice the least that Prolific allows, since a worker who times out can't be approved. */
    int most_minutes = 2 * ceil(2 + 2 * posting->minutes + 2 * sqrt(posting->minutes));
    json_t *study =
        json_pack("{ss ss ss ss ss+ ss si si si sI sO* s[{ss ss s[{ss}]}]}", "name", posting->title,
                  "description", posting->description, "internal_name", posting->internal_name, "project",
                  posting->project, "external_study_url", posting->url,
                  "?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}",
                  "prolific_id_option", "url_parameters", "total_available_places", posting->places,
                  "estimated_completion_time", posting->minutes, "maximum_allowed_time", most_minutes,
                  "reward", (json_int_t)posting->reward, "filters", posting->filters, "completion_codes",
                  "code", posting->code, "code_type", "COMPLETED", "actions", "action", "MANUALLY_REVIEW");
    json_auto_t *reply = client_call(client, error, "create the study", "POST", study, "/studies/");
    *id = g_strdup(member_text(reply, "id"));
    return reply && client_expect(client, *id, "the study's id", error);
}

static bool read_status(struct client *client, const struct posting *posting, enum posting_status *status,
                        int *places, GError **error)
{
    json_auto_t *study =
        client_call(client, error, "read the study", "GET", NULL, "/studies/%s/", posting->id);
    *status = POSTING_CHANGING;
    for (size_t i = 0; i < G_N_ELEMENTS(posting_statuses); i++)
        if (member_is(study, "status", posting_statuses[i].theirs))
            *status = posting_statuses[i].ours;
    *places = member_integer(study, "total_available_places");
    return study && client_expect(client, *places > 0, "the number of places", error);
}

static bool move(struct client *client, const struct posting *posting, enum posting_status from,
                 enum posting_status to, GError **error)
{
    const char *action = to == POSTING_CLOSED      ? "STOP"
                         : to == POSTING_PAUSED    ? "PAUSE"
                         : from == POSTING_DRAFTED ? "PUBLISH"
                                                   : "START";
    g_autofree char *verb = g_ascii_strdown(action, -1), *label = g_strconcat(verb, " the study", NULL);
    return client_done(client_call(client, error, label, "POST", json_pack("{ss}", "action", action),
                                   "/studies/%s/transition/", posting->id));
}

static bool set_places(struct client *client, const struct posting *posting, GError **error)
{
    return client_done(client_call(client, error, "add places", "PATCH",
                                   json_pack("{si}", "total_available_places", posting->places),
                                   "/studies/%s/", posting->id));
}

static char *way_back(const struct posting *posting)
{
    g_autofree char *page =
        client_url("https://app.prolific.com/submissions/complete", "/prolific/submissions/complete");
    return g_strconcat(page, "?cc=", posting->code, NULL);
}

/* One with a status that we don't know is left as it was last seen. */
static void add_submission(json_t *list, const json_t *theirs, const char *participant_key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(submission_statuses); i++)
        if (member_is(theirs, "status", submission_statuses[i].theirs))
            json_array_append_new(list, json_pack("{ss ss ss}", "ticket", member_text(theirs, "id"),
                                                  "participant", member_text(theirs, participant_key),
                                                  "status", submission_statuses[i].ours));
}

static bool submissions(struct client *client, const struct posting *posting, json_t *list, GError **error)
{
    json_auto_t *theirs = json_array();
    if (!list_all(client, posting, true, theirs, error))
        return false;
    for (size_t i = 0; i < json_array_size(theirs); i++)
        add_submission(list, json_array_get(theirs, i), "participant_id");
    return true;
}

static json_t *read_submission(struct client *client, const char *ticket, GError **error)
{
    return client_call(client, error, "read a submission", "GET", NULL, "/submissions/%s/", ticket);
}

static bool verify(struct client *client, const struct posting *posting, const char *ticket, json_t *list,
                   GError **error)
{
    json_auto_t *theirs = read_submission(client, ticket, error);
    if (member_is(theirs, "study_id", posting->id) || member_is(theirs, "parent_study_id", posting->id))
        add_submission(list, theirs, "participant");
    /* A made-up ticket, or another account's. */
    if (!theirs && (*error)->code == ERROR_INVALID && client->status != 401)
        g_clear_error(error);
    return *error == NULL;
}

static bool approve(struct client *client, G_GNUC_UNUSED const struct posting *posting,
                    const json_t *submission, GError **error)
{
    return client_done(client_call(client, error, "approve a submission", "POST",
                                   json_pack("{ss}", "action", "APPROVE"), "/submissions/%s/transition/",
                                   member_text(submission, "ticket")));
}

static json_t *price_bonus(struct client *client, const struct posting *posting, const json_t *bonus,
                           GError **error)
{
    const json_t *recipients = json_object_get(bonus, "recipients");
    json_int_t each = member_integer(bonus, "amount"), count = json_array_size(recipients);
    g_autoptr(GString) csv = g_string_new(NULL);
    for (json_int_t i = 0; i < count; i++)
        g_string_append_printf(csv, "%s%s,%lld.%02lld", i ? "\n" : "",
                               member_text(json_array_get(recipients, i), "ticket"), each / 100, each % 100);
    json_auto_t *batch = client_call(client, error, "set up the bonus", "POST",
                                     json_pack("{ss ss}", "study_id", posting->id, "csv_bonuses", csv->str),
                                     "/submissions/bonus-payments/");
    int64_t total;
    if (!batch || !read_cost(client, batch, "total_amount", &total, error) ||
        !client_expect(client, member_text(batch, "id"), "the bonus's id", error))
        return NULL;
    if (member_integer(batch, "amount") == each * count)
        return json_pack("{sI ss}", "total", (json_int_t)total, "batch", member_text(batch, "id"));
    error_set(error, ERROR_INVALID,
              "Prolific read the bonuses as %lld in minor units, not %lld, so none is paid",
              member_integer(batch, "amount"), each * count);
    return NULL;
}

static bool pay_bonus(struct client *client, G_GNUC_UNUSED const struct posting *posting, const json_t *bonus,
                      GError **error)
{
    return client_done(client_call(client, error, "pay the bonus", "POST", NULL,
                                   "/bulk-bonus-payments/%s/pay/", member_text(bonus, "batch")));
}

static bool paid_bonuses(struct client *client, G_GNUC_UNUSED const struct posting *posting,
                         const json_t *bonus, int64_t *paid, GError **error)
{
    const json_t *recipients = json_object_get(bonus, "recipients");
    *paid = 0;
    for (size_t i = 0; i < json_array_size(recipients); i++) {
        json_auto_t *theirs =
            read_submission(client, member_text(json_array_get(recipients, i), "ticket"), error);
        if (!theirs)
            return false;
        const json_t *payments = json_object_get(theirs, "bonus_payments");
        for (size_t k = 0; k < json_array_size(payments); k++)
            *paid += llround(json_number_value(json_array_get(payments, k)));
    }
    return true;
}

const struct platform platform_prolific = {
    .name = "prolific",
    .label = "Prolific",
    .live_url = "https://api.prolific.com/api/v1",
    .fake_path = "/prolific/api/v1",
    .key_header = "Authorization: Token ",
    .account = account,
    .price = price,
    .find = find,
    .create = create,
    .read = read_status,
    .move = move,
    .set_places = set_places,
    .way_back = way_back,
    .submissions = submissions,
    .verify = verify,
    .approve = approve,
    .price_bonus = price_bonus,
    .pay_bonus = pay_bonus,
    .paid_bonuses = paid_bonuses,
};
