#include "cli/client/course.h"

#include "cli/client/terminal.h"

enum {
    WATCH_MS = 200
};

json_t *course_find(const struct invocation *in, const char *operand, GError **error)
{
    return api_study_id(operand, error) ? api_call(in, error, "GET", NULL, "/studies/%s", operand) : NULL;
}

json_t *course_read_spec(const char *file, GError **error)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(g_str_equal(file, "-") ? "/dev/stdin" : file, &text, NULL, error))
        return NULL;
    json_error_t problem;
    json_auto_t *spec =
        json_loads(text + (g_str_has_prefix(text, "\xEF\xBB\xBF") ? 3 : 0), JSON_REJECT_DUPLICATES, &problem);
    if (!spec)
        error_set(error, ERROR_MALFORMED, "%s, line %d, column %d: %s", file, problem.line, problem.column,
                  problem.text);
    else if (!json_is_object(spec))
        error_set(error, ERROR_MALFORMED, "%s must hold a JSON object", file);
    return *error ? NULL : json_incref(spec);
}

json_t *course_upload(const struct invocation *in, const char *file, GError **error)
{
    json_auto_t *asset = api_upload(in, error, file, "/assets");
    if (asset &&
        api_download(in, error, "/dev/null", "/assets/%s/preview?size=thumb", member_text(asset, "id")))
        return json_incref(asset);
    if ((*error)->code == ERROR_INVALID)
        g_prefix_error(error, "%s: ", file);
    return NULL;
}

static bool agree_to(const struct invocation *in, const json_t *study, const json_t *quote, GError **error)
{
    const char *currency = member_text(quote, "currency");
    double total = member_number(quote, "total") / 100;
    terminal_say("%lld workers on %s do %lld tasks each, for %.2f %s (%.2f an hour).",
                 member_integer(quote, "places"), member_text(json_object_get(study, "crowd"), "platform"),
                 member_integer(quote, "tasks_per_worker"), member_number(quote, "reward") / 100, currency,
                 member_number(quote, "hourly") / 100);
    terminal_say("With fees that is %.2f %s, and at most %.2f if spare places are needed.",
                 member_number(quote, "expected") / 100, currency, total);
    g_autofree char *question = g_strdup_printf("Spend up to %.2f %s?", total, currency);
    return (in->max_cost >= 0 ? member_integer(quote, "total") <= in->max_cost
                              : terminal_confirm(question)) ||
           FAIL(error, ERROR_DECLINED,
                "nothing was spent on study %s. --max-cost %.2f would confirm this quote",
                member_text(study, "id"), total);
}

json_t *course_start(const struct invocation *in, const json_t *study, int more, GError **error)
{
    const char *id = member_text(study, "id");
    json_t *body = more ? json_pack("{si}", "answers", more) : json_object();
    if (!member_flag(study, "paid") || (!more && !member_is(study, "state", "draft")))
        return api_call(in, error, "POST", body, "/studies/%s/%s", id, more ? "extend" : "start");
    json_auto_t *asked = api_call(in, error, "POST", body, "/studies/%s/quotes", id);
    json_auto_t *quote =
        asked ? api_call(in, error, "GET", NULL, "/studies/%s/quotes/%s", id, member_text(asked, "id"))
              : NULL;
    if (!quote || !agree_to(in, study, quote, error))
        return NULL;
    return api_call(in, error, "POST", json_pack("{sO}", "total", json_object_get(quote, "total")),
                    "/studies/%s/quotes/%s/confirm", id, member_text(quote, "id"));
}

bool course_invite(const struct invocation *in, const json_t *study, GError **error)
{
    json_auto_t *service = api_call(in, error, "GET", NULL, "/service");
    if (!service)
        return false;
    const json_t *crowd = json_object_get(study, "crowd");
    const char *base = member_text(service, "base_url"), *query = member_text(crowd, "entry_query");
    bool is_mine = member_is(crowd, "platform", "me");
    terminal_say("Study %s is at %s/studies/%s", member_text(study, "id"), base, member_text(study, "id"));
    if (member_flag(study, "simulated"))
        terminal_say("Its crowd is simulated, so the result says nothing about what people like.");
    if (member_flag(study, "paid") || member_is(crowd, "platform", "rehearsal") ||
        !member_is(study, "state", "running"))
        return true;
    terminal_say("%s %s/join/%s%s", is_mine ? "Answer at" : "Share this link:", base,
                 member_text(study, "join_token"), query ? query : "");
    if (!is_mine && member_is(service, "reach", "machine"))
        terminal_say("Only this machine can open it. Serve with CROWDTUNE_LISTEN=0.0.0.0 or "
                     "CROWDTUNE_PUBLIC_URL to let others in.");
    return true;
}

static bool differs(const json_t *study, const json_t *before, const char *key)
{
    return !json_equal(json_object_get(study, key), json_object_get(before, key));
}

void course_report(const struct invocation *in, const json_t *study, const json_t *before)
{
    bool has_moved = differs(study, before, "state") || differs(study, before, "fitted");
    if (in->json) {
        if (has_moved || differs(study, before, "problem"))
            terminal_print_json(study);
        return;
    }
    if (member_text(study, "problem") && differs(study, before, "problem"))
        terminal_say("%s", member_text(study, "problem"));
    json_int_t spent = member_integer(study, "spent"),
               budget = member_integer(json_object_get(study, "budget"), "answers");
    g_autofree char *label =
        g_strdup_printf("%lld of %lld %sanswers, %s", spent, budget,
                        member_flag(study, "simulated") ? "simulated " : "", member_text(study, "state"));
    /* In a log, one line for each tenth of the budget is enough. */
    if (!terminal_bar((double)spent / budget, label) &&
        (differs(study, before, "state") ||
         10 * spent / budget != 10 * member_integer(before, "spent") / budget))
        terminal_say("%s", label);
}

json_t *course_watch(const struct invocation *in, const json_t *study, GError **error)
{
    json_auto_t *before = NULL;
    for (int64_t away_since = 0;; g_usleep(WATCH_MS * 1000)) {
        json_t *now = course_find(in, member_text(study, "id"), error);
        if (!now && api_may_return(error, &away_since))
            continue;
        if (!now)
            return NULL;
        away_since = 0;
        course_report(in, now, before);
        json_decref(before);
        before = now;
        if (member_is(now, "state", "finished") &&
            member_integer(now, "fitted") == member_integer(now, "answers"))
            break;
    }
    terminal_clear();
    return json_incref(before);
}

const char *course_format(const char *file, GError **error)
{
    static const char *const formats[][2] = {{".jpg", "jpeg"}, {".jpeg", "jpeg"}, {".png", "png"},
                                             {".tif", "tiff"}, {".tiff", "tiff"}, {".cube", "cube"},
                                             {".json", "json"}};
    g_autofree char *lower = g_ascii_strdown(file, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_str_has_suffix(lower, formats[i][0]))
            return formats[i][1];
    error_set(error, ERROR_USAGE, "%s must end with .jpg, .png, .tif, .cube or .json", file);
    return NULL;
}

bool course_save_result(const struct invocation *in, const json_t *study, GError **error)
{
    const char *format = in->output ? course_format(in->output, error) : "json";
    if (!format || !api_download(in, error, in->output, "/studies/%s/result?format=%s",
                                 member_text(study, "id"), format))
        return false;
    if (in->output)
        terminal_say("Saved %s, the best design after %lld %sanswers.", in->output,
                     member_integer(study, "answers"), member_flag(study, "simulated") ? "simulated " : "");
    return true;
}
