/* The commands that are a request or two, and print what comes back. */
#include "cli/client/course.h"
#include "cli/client/terminal.h"
#include "common/parameters.h"

/* Print a reply, which is taken: as JSON, or else just one member of it. */
static bool print_reply(const struct invocation *in, json_t *reply, const char *key)
{
    json_auto_t *taken = reply;
    if (taken && in->json)
        terminal_print_json(taken);
    else if (taken)
        terminal_print("%s", member_text(taken, key));
    return taken != NULL;
}

static void print_row(const json_t *study)
{
    terminal_print("%6s  %-8s  %7lld  %7lld  %s%s", member_text(study, "id"), member_text(study, "state"),
                   member_integer(study, "answers"),
                   member_integer(json_object_get(study, "budget"), "answers"), member_text(study, "name"),
                   member_flag(study, "simulated") ? " (simulated crowd)" : "");
}

static const char heading[] = "    ID  STATE     ANSWERS   BUDGET  NAME";

static bool print_study(const struct invocation *in, json_t *study)
{
    if (!study || in->json)
        return print_reply(in, study, NULL);
    terminal_print("%s", heading);
    print_row(study);
    if (json_object_get(study, "best"))
        terminal_print("%s", "");
    const char *name;
    json_t *value;
    json_object_foreach (json_object_get(study, "best"), name, value) {
        g_autofree char *text = parameter_value_text(value, 6);
        terminal_print("%12s  %s", text, name);
    }
    if (member_text(study, "problem"))
        terminal_say("%s", member_text(study, "problem"));
    json_decref(study);
    return true;
}

bool command_signin(const struct invocation *in, GError **error)
{
    return print_reply(in, api_call(in, error, "POST", NULL, "/signin-links"), "url");
}

bool command_upload(const struct invocation *in, GError **error)
{
    return print_reply(in, course_upload(in, in->operands[0], error), "id");
}

/* Takes the study, which may be NULL. */
static json_t *start_and_invite(const struct invocation *in, json_t *study, int more, GError **error)
{
    json_auto_t *taken = study, *started = taken ? course_start(in, taken, more, error) : NULL;
    return started && course_invite(in, started, error) ? json_incref(started) : NULL;
}

bool command_create(const struct invocation *in, GError **error)
{
    json_t *spec = course_read_spec(in->operands[0], error);
    json_t *study = spec ? api_call(in, error, "POST", spec, "/studies") : NULL;
    return print_reply(in, in->start ? start_and_invite(in, study, 0, error) : study, "id");
}

bool command_start(const struct invocation *in, GError **error)
{
    return print_reply(in, start_and_invite(in, course_find(in, in->operands[0], error), 0, error), "state");
}

bool command_extend(const struct invocation *in, GError **error)
{
    if (!in->answers)
        return FAIL(error, ERROR_USAGE, "say how many more answers with --answers");
    return print_reply(in, start_and_invite(in, course_find(in, in->operands[0], error), in->answers, error),
                       "state");
}

bool command_move(const struct invocation *in, GError **error)
{
    const char *id = api_study_id(in->operands[0], error);
    return id &&
           print_reply(in, api_call(in, error, "POST", NULL, "/studies/%s/%s", id, in->command), "state");
}

bool command_list(const struct invocation *in, GError **error)
{
    json_auto_t *studies = json_array();
    for (int64_t before = INT64_MAX; before > 0;) {
        json_auto_t *page =
            api_call(in, error, "GET", NULL, "/studies?limit=200&before=%" G_GINT64_FORMAT, before);
        if (!page)
            return false;
        json_array_extend(studies, json_object_get(page, "studies"));
        before = member_text(page, "next") ? g_ascii_strtoll(member_text(page, "next"), NULL, 10) : 0;
    }
    if (in->json)
        return print_reply(in, json_incref(studies), NULL);
    terminal_print("%s", heading);
    for (size_t i = 0; i < json_array_size(studies); i++)
        print_row(json_array_get(studies, i));
    return true;
}

bool command_show(const struct invocation *in, GError **error)
{
    return print_study(in, course_find(in, in->operands[0], error));
}

bool command_watch(const struct invocation *in, GError **error)
{
    json_auto_t *study = course_find(in, in->operands[0], error);
    json_auto_t *finished = study ? course_watch(in, study, error) : NULL;
    return finished && (in->json || print_study(in, json_incref(finished)));
}

bool command_result(const struct invocation *in, GError **error)
{
    json_auto_t *study = course_find(in, in->operands[0], error);
    return study && course_save_result(in, study, error);
}

bool command_export(const struct invocation *in, GError **error)
{
    const char *id = api_study_id(in->operands[0], error);
    return id && api_download(in, error, in->output, "/studies/%s/answers.csv%s", id,
                              in->ids ? "?workers=ids" : "");
}

bool command_import(const struct invocation *in, GError **error)
{
    const char *id = api_study_id(in->operands[0], error);
    json_auto_t *reply = id ? api_upload(in, error, in->operands[1], "/studies/%s/answers", id) : NULL;
    if (!reply || in->json)
        return print_reply(in, json_incref(reply), NULL);
    terminal_print("Imported %lld answers.%s", member_integer(reply, "imported"),
                   member_flag(reply, "repeated") ? " This file had been imported before." : "");
    return true;
}

bool command_delete(const struct invocation *in, GError **error)
{
    json_auto_t *study = course_find(in, in->operands[0], error);
    if (!study)
        return false;
    g_autofree char *question = g_strdup_printf("Delete \"%s\" and its %lld answers?",
                                                member_text(study, "name"), member_integer(study, "answers"));
    if (!in->yes && !terminal_confirm(question))
        return FAIL(error, ERROR_DECLINED, "nothing was deleted. --yes deletes without asking");
    return api_call(in, error, "DELETE", NULL, "/studies/%s", in->operands[0]) != NULL;
}
