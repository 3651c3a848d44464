#include "microtasks/paid/session.h"

static const struct platform *const platforms[] = {&platform_prolific, &platform_connect};

G_GNUC_PRINTF(2, 3) static const char *keep(Session *session, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert(session->texts, text);
}

/* The study's name and goal stay out of it: anyone on the platform can read a posting. */
static void describe_posting(Session *session)
{
    const json_t *facts = session->facts;
    const char *token = member_text(facts, "join_token");
    json_t *filters = json_object_get(facts, "filters");
    session->posting = (struct posting){
        .id = member_text(facts, "remote_id"),
        .internal_name = member_text(facts, "internal_name"),
        .title = "Tell us which version of a picture looks better",
        .description =
            keep(session,
                 "You will see %lld short tasks. In each you move a slider until a picture looks best to "
                 "you, or compare two versions of it. There are no right answers. You need a recent browser.",
                 member_integer(facts, "tasks")),
        .url = keep(session, "%s/join/%s", g_getenv("CROWDTUNE_BASE_URL"), token ? token : "not-started"),
        .code = member_text(facts, "code"),
        .workspace = member_text(facts, "workspace"),
        .project = member_text(facts, "project"),
        .filters = json_is_null(filters) ? NULL : filters,
        .reward = member_integer(facts, "reward"),
        .minutes = member_integer(facts, "minutes"),
        .places = member_integer(facts, "wanted"),
    };
}

bool session_open(Session *session, struct job *job, const char *load, GError **error)
{
    json_t *facts;
    if (!db_fetch_json(job->db, DB_QUERY(load, db_pass_integer(job->target)), &facts, error))
        return false;
    if (!facts)
        return FAIL(error, ERROR_NOT_FOUND, "there is nothing left to ask");
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(platforms) && !member_is(facts, "platform", platforms[i]->name))
        i++;
    const struct platform *platform = platforms[i];
    *session = (Session){
        .job = job,
        .study = member_integer(facts, "study"),
        .facts = facts,
        .platform = platform,
        .client = {.label = platform->label, .base_url = client_url(platform->live_url, platform->fake_path)},
        .texts = g_string_chunk_new(512)};
    describe_posting(session);
    if (!member_text(facts, "sealed"))
        return FAIL(error, ERROR_INVALID, "There is no key for %s. Add one in Settings", platform->label);
    session->client.key = client_unseal(member_text(facts, "sealed"), error);
    session->client.key_header = g_strconcat(platform->key_header, session->client.key, NULL);
    return session->client.key != NULL;
}

void session_clear(Session *session)
{
    if (!session->job)
        return;
    session->job->wait_ms = session->client.retry_after_ms;
    g_free(session->client.base_url);
    g_free(session->client.key);
    g_free(session->client.key_header);
    g_string_chunk_free(session->texts);
    json_decref(session->facts);
}

bool session_check_public_url(const Session *session, GError **error)
{
    const char *base = g_getenv("CROWDTUNE_BASE_URL");
    if (!client_is_fake() &&
        !(g_str_has_prefix(base, "https://") && g_str_equal(g_getenv("CROWDTUNE_REACH"), "public")))
        return FAIL(
            error, ERROR_INVALID,
            "Paid workers need a public https address, and this service is at %s. Set CROWDTUNE_PUBLIC_URL",
            base);
    g_autofree char *url = g_strconcat(base, "/healthz", NULL);
    g_autoptr(GError) failure = NULL;
    g_auto(Fetched) fetched = {0};
    if (!fetch(&(struct fetch){.method = "GET", .url = url, .timeout_ms = client_timeout_ms()}, &fetched,
               &failure))
        return FAIL(error, ERROR_INVALID, "The public URL %s can't be reached: %s", base, failure->message);
    json_auto_t *health = json_loads(fetched.text->str, 0, NULL);
    return member_is(health, "instance", member_text(session->facts, "instance")) ||
           FAIL(error, ERROR_INVALID, "The public URL %s does not lead to this service (HTTP %ld)", base,
                fetched.status);
}
