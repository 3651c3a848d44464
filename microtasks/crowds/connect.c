/* CloudResearch Connect, after an unofficial client of 2024: the vendor's reference was not to be had. Money
 * is in decimal dollars. It lists only work that has been submitted, so an arriving worker can't be verified.
 */
#include "microtasks/crowds/platform.h"

/* A project does not tell its status, but projects can be listed by status. The likeliest come first. */
static const struct {
    const char *theirs;
    enum posting_status ours;
} posting_statuses[] = {
    {"Live", POSTING_LIVE},        {"Paused", POSTING_PAUSED}, {"Unpublished", POSTING_DRAFTED},
    {"Completed", POSTING_CLOSED}, {"Closed", POSTING_CLOSED}, {"Archived", POSTING_CLOSED},
};

static json_t *account(struct client *client, G_GNUC_UNUSED const struct posting *posting, GError **error)
{
    json_auto_t *reply = client_call(client, error, "check the key", "GET", NULL, "/account");
    if (!reply ||
        !client_expect(client, json_is_number(json_object_get(reply, "accountBalance")), "a balance", error))
        return NULL;
    return json_pack("{ss sI}", "currency", "USD", "balance",
                     (json_int_t)floor(100 * member_number(reply, "accountBalance") + 1e-6));
}

/* An edit takes all of this too. */
static json_t *describe(const struct posting *posting)
{
    return json_pack("{ss ss ss ss sf si si sO* s{ss ss}}", "name", posting->title, "summary",
                     posting->description, "internalName", posting->internal_name, "projectUrl", posting->url,
                     "payment", posting->reward / 100.0, "estimatedTimeInMinutes", posting->minutes,
                     "participants", posting->places, "demographicTargeting", posting->filters,
                     "completionSettings", "projectCompletionType", "CompletionCode", "value", posting->code);
}

static bool set_status(struct client *client, const char *id, const char *status, GError **error)
{
    g_autofree char *action = g_strconcat("make the project ", status, NULL);
    return client_done(client_call(client, error, action, "POST", json_pack("{ss}", "status", status),
                                   "/project/%s/update-status", id));
}

static json_t *make_draft(struct client *client, const struct posting *posting, GError **error)
{
    json_auto_t *reply =
        client_call(client, error, "create the project", "POST", describe(posting), "/project");
    json_t *project = json_object_get(reply, "project");
    return reply && client_expect(client, member_text(project, "projectId"), "the project's id", error)
               ? json_incref(project)
               : NULL;
}

/* There is no calculator, but a new draft tells its cost at today's fees. So one is made, and put away again.
 */
static bool price(struct client *client, const struct posting *posting, int64_t *cost, GError **error)
{
    struct posting trial = *posting;
    trial.internal_name = "crowdtune-price-check";
    trial.title = "A price check, not to be published";
    trial.url = "https://example.invalid/";
    trial.code = "NONE";
    json_auto_t *project = make_draft(client, &trial, error);
    *cost = ceil(100 * member_number(project, "totalCost") - 1e-6);
    return project && set_status(client, member_text(project, "projectId"), "Archived", error) &&
           client_expect(client, *cost > 0, "the cost", error);
}

/* Sets *found to the project of this status whose `key` is `value`, or leaves it NULL. */
static bool search(struct client *client, const char *status, const char *key, const char *value,
                   json_t **found, GError **error)
{
    g_autofree char *token = NULL;
    for (int page = 0; page < MOST_PAGES; page++) {
        json_auto_t *reply = token ? client_call(client, error, "list projects", "GET", NULL,
                                                 "/project?Status=%s&Size=100&NextToken=%s", status, token)
                                   : client_call(client, error, "list projects", "GET", NULL,
                                                 "/project?Status=%s&Size=100", status);
        if (!reply || !client_expect(client, json_object_get(reply, "projects"), "projects", error))
            return false;
        const json_t *projects = json_object_get(reply, "projects");
        for (size_t i = 0; i < json_array_size(projects) && !*found; i++)
            if (member_is(json_array_get(projects, i), key, value))
                *found = json_incref(json_array_get(projects, i));
        g_free(token);
        token = g_strdup(member_text(reply, "nextToken"));
        if (*found || !token || !*token)
            return true;
    }
    return client_expect(client, false, "a last page", error);
}

static bool find(struct client *client, const struct posting *posting, char **id, GError **error)
{
    json_auto_t *project = NULL;
    bool searched = search(client, "Unpublished", "internalName", posting->internal_name, &project, error);
    *id = g_strdup(member_text(project, "projectId"));
    return searched;
}

static bool create(struct client *client, const struct posting *posting, char **id, GError **error)
{
    json_auto_t *project = make_draft(client, posting, error);
    *id = g_strdup(member_text(project, "projectId"));
    return project != NULL;
}

static bool read_status(struct client *client, const struct posting *posting, enum posting_status *status,
                        int *places, GError **error)
{
    json_auto_t *project = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(posting_statuses) && !project; i++) {
        if (!search(client, posting_statuses[i].theirs, "projectId", posting->id, &project, error))
            return false;
        *status = posting_statuses[i].ours;
    }
    /* It may have moved to a list that had been searched already. */
    *status = project ? *status : POSTING_CHANGING;
    *places = member_integer(project, "participants");
    return true;
}

static bool move(struct client *client, const struct posting *posting, enum posting_status from,
                 enum posting_status to, GError **error)
{
    if (to == POSTING_LIVE)
        return set_status(client, posting->id, "Live", error);
    /* Only a paused project can be closed. */
    return (from == POSTING_PAUSED || set_status(client, posting->id, "Paused", error)) &&
           (to == POSTING_PAUSED || set_status(client, posting->id, "Closed", error));
}

static bool set_places(struct client *client, const struct posting *posting, GError **error)
{
    return client_done(
        client_call(client, error, "add places", "POST", describe(posting), "/project/%s", posting->id));
}

static char *way_back(G_GNUC_UNUSED const struct posting *posting)
{
    return NULL;
}

static json_t *read_assignments(struct client *client, const struct posting *posting, GError **error)
{
    json_auto_t *reply =
        client_call(client, error, "list assignments", "GET", NULL, "/assignments/%s", posting->id);
    json_t *assignments = json_object_get(reply, "assignments");
    return reply && client_expect(client, assignments, "assignments", error) ? json_incref(assignments)
                                                                             : NULL;
}

static bool submissions(struct client *client, const struct posting *posting, json_t *list, GError **error)
{
    json_auto_t *assignments = read_assignments(client, posting, error);
    for (size_t i = 0; i < json_array_size(assignments); i++) {
        const json_t *theirs = json_array_get(assignments, i);
        const char *status = member_is(theirs, "status", "Approved")   ? "approved"
                             : member_is(theirs, "status", "Rejected") ? "declined"
                             : !member_is(theirs, "status", "Pending") ? NULL
                             : member_text(theirs, "completionTime")   ? "submitted"
                                                                       : "working";
        /* json_pack leaves out one that lacks any of the three. */
        json_array_append_new(list, json_pack("{ss ss ss}", "ticket", member_text(theirs, "assignmentId"),
                                              "participant", member_text(theirs, "participantId"), "status",
                                              status));
    }
    return assignments != NULL;
}

static bool approve(struct client *client, const struct posting *posting, const json_t *submission,
                    GError **error)
{
    json_t *body = json_pack("{s[{ss ss}]}", "participants", "id", member_text(submission, "participant"),
                             "message", "Thank you.");
    return client_done(client_call(client, error, "approve an assignment", "POST", body,
                                   "/assignments/%s/approve", posting->id));
}

/* Nothing tells a bonus's fee, so it is taken to be at the project's rate. */
static json_t *price_bonus(struct client *client, const struct posting *posting, const json_t *bonus,
                           GError **error)
{
    int64_t cost;
    if (!price(client, posting, &cost, error))
        return NULL;
    json_int_t each = ceil(member_number(bonus, "amount") * cost / (posting->reward * posting->places));
    return json_pack("{sI}", "total",
                     each * (json_int_t)json_array_size(json_object_get(bonus, "recipients")));
}

static bool pay_bonus(struct client *client, const struct posting *posting, const json_t *bonus,
                      GError **error)
{
    const json_t *recipients = json_object_get(bonus, "recipients");
    json_t *payments = json_array();
    for (size_t i = 0; i < json_array_size(recipients); i++)
        json_array_append_new(
            payments, json_pack("{ss sf ss}", "id", member_text(json_array_get(recipients, i), "participant"),
                                "amount", member_number(bonus, "amount") / 100, "message", "Thank you."));
    return client_done(client_call(client, error, "pay the bonus", "POST",
                                   json_pack("{so}", "bonusPayment", payments), "/assignments/%s/bonus",
                                   posting->id));
}

static bool paid_bonuses(struct client *client, const struct posting *posting, const json_t *bonus,
                         int64_t *paid, GError **error)
{
    json_auto_t *assignments = read_assignments(client, posting, error);
    const json_t *recipients = json_object_get(bonus, "recipients");
    *paid = 0;
    for (size_t i = 0; i < json_array_size(assignments); i++)
        for (size_t k = 0; k < json_array_size(recipients); k++)
            if (member_is(json_array_get(assignments, i), "participantId",
                          member_text(json_array_get(recipients, k), "participant")))
                *paid += llround(100 * member_number(json_array_get(assignments, i), "bonus"));
    return assignments != NULL;
}

const struct platform platform_connect = {
    .name = "connect",
    .label = "Connect",
    .live_url = "https://connect-api.cloudresearch.com/api/v1",
    .fake_path = "/connect/api/v1",
    .key_header = "X-API-KEY: ",
    .account = account,
    .price = price,
    .find = find,
    .create = create,
    .read = read_status,
    .move = move,
    .set_places = set_places,
    .way_back = way_back,
    .submissions = submissions,
    .approve = approve,
    .price_bonus = price_bonus,
    .pay_bonus = pay_bonus,
    .paid_bonuses = paid_bonuses,
};
