/* The link platforms whose completion rule needs a secret: SONA and Microworkers. The others need only a
 * code. */
#include "microtasks/crowds/client.h"
#include "microtasks/jobs.h"

/* Sets *code, if the worker has one to type. Errors are as in client.h. */
typedef bool completion_rule(const char *secret, const char *worker, const json_t *arrival, char **code,
                             GError **error);

/* The secret is the server-side completion URL, up to its survey code. Asked twice, SONA grants credit once.
 */
static bool credit_sona(const char *secret, const char *worker, G_GNUC_UNUSED const json_t *arrival,
                        G_GNUC_UNUSED char **code, GError **error)
{
    g_autofree char *live = g_strconcat(secret, "&survey_code=", worker, NULL);
    g_autofree char *fake = g_strconcat("/sona", strstr(live, "/services/"), NULL),
                    *url = client_url(live, fake);
    g_auto(Fetched) fetched = {0};
    if (!fetch(&(struct fetch){.method = "GET", .url = url, .timeout_ms = client_timeout_ms()}, &fetched,
               error)) {
        g_prefix_error(error, "Could not reach SONA: ");
        return false;
    }
    /* Only the XML tells the outcome, whatever the HTTP status. */
    g_autofree char *xml = g_utf8_make_valid(fetched.text->str, fetched.text->len);
    if (g_regex_match_simple("credit_status>\\s*G\\s*<|already received credit", xml, 0, 0))
        return true;
    g_autoptr(GRegex) errors =
        g_regex_new("Errors[^>]*(?<!/)>\\s*(?:<[^/][^>]*>\\s*)*([^<\\s][^<]*)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(errors, xml, 0, &match))
        return FAIL(error, ERROR_UNCLEAR, "SONA's reply tells no outcome (HTTP %ld)", fetched.status);
    g_autofree char *said = g_match_info_fetch(match, 1),
                    *reason = client_scrub(said, strrchr(secret, '=') + 1);
    return FAIL(error, ERROR_INVALID, "%s", reason);
}

/* Its VCODE, which the platform checks. Only a Hire Group campaign has a key. */
static bool credit_microworkers(const char *secret, const char *worker, const json_t *arrival, char **code,
                                G_GNUC_UNUSED GError **error)
{
    const char *key = member_text(arrival, "key");
    g_autofree char *joined =
        g_strconcat(member_text(arrival, "campaign"), worker, key ? key : "", secret, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, joined, -1);
    *code = g_strconcat("mw-", digest, NULL);
    return true;
}

bool job_credit(struct job *job, GError **error)
{
    json_auto_t *sitting = NULL;
    if (!db_fetch_json(job->db, DB_QUERY("load_credit", db_pass_integer(job->target)), &sitting, error) ||
        !sitting)
        return *error == NULL;
    completion_rule *rule = member_is(sitting, "platform", "sona") ? credit_sona : credit_microworkers;
    g_autoptr(GError) refusal = NULL;
    g_autofree char *secret = client_unseal(member_text(sitting, "sealed"), &refusal), *code = NULL;
    if (secret)
        rule(secret, member_text(sitting, "worker"), json_object_get(sitting, "arrival"), &code, &refusal);
    return job_is_settled(refusal, error) &&
           db_run(job->db,
                  DB_QUERY("record_credit", db_pass_integer(job->target), db_pass_text(code),
                           db_pass_text(refusal ? refusal->message : NULL)),
                  error);
}
