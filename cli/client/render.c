/* crowdtune render: be a study's renderer. The service says which designs it wants; the command stays on this
 * machine. */
#include "cli/client/course.h"
#include "cli/client/frame.h"
#include "cli/client/terminal.h"

enum {
    MOST_JOBS = 64,
    USUAL_TIMEOUT = 600,
    MOST_FAILURES = 3, /* in a row */
    TICK_MS = 4,
    ASK_MS = 100, /* for more frames, while a slot is free */
    HEARTBEAT_MS = 2000,
    REPORT_MS = 500,
};

struct farm {
    const struct invocation *in;
    struct renderer renderer;
    json_t *study;
    struct frame slots[MOST_JOBS];
    int jobs;
    bool is_fresh, has_finished;
    int64_t next_claim, next_report;
};

/* The study in the first operand, which is an id or else a file. A draft that nothing draws yet becomes ours
 * to draw. */
static json_t *adopt_study(const struct invocation *in, GError **error)
{
    const char *operand = in->operands[0];
    bool is_id = api_study_id(operand, NULL);
    json_auto_t *study = is_id ? course_find(in, operand, error) : course_read_spec(operand, error);
    if (!study || !renderer_check(in->operands + 1, json_object_get(study, "parameters"), error))
        return NULL;
    const json_t *subject = json_object_get(study, "subject");
    json_auto_t *change = !subject || member_is(subject, "kind", "custom")
                              ? json_pack("{s{ss}}", "subject", "kind", "rendered")
                              : NULL;
    if (is_id)
        return change ? api_call(in, error, "PATCH", json_incref(change), "/studies/%s", operand)
                      : json_incref(study);
    json_object_update(study, change);
    return api_call(in, error, "POST", json_incref(study), "/studies");
}

static bool claim(struct farm *farm, GError **error)
{
    json_t *holding = json_array();
    for (int i = 0; i < farm->jobs; i++)
        json_array_append(holding, json_object_get(farm->slots[i].wanted, "id"));
    int free_slots = farm->jobs - json_array_size(holding);
    json_auto_t *reply =
        api_call(farm->in, error, "POST",
                 json_pack("{si so sb}", "count", free_slots, "holding", holding, "fresh", farm->is_fresh),
                 "/studies/%s/renderer", member_text(farm->study, "id"));
    if (!reply)
        return false;
    if (member_integer(reply, "failures") >= MOST_FAILURES) {
        renderer_empty_cache(&farm->renderer); /* it may hold files that the service found broken */
        return FAIL(error, ERROR_RENDERER, "%s Mend that, and go on with: crowdtune render %s -- COMMAND",
                    member_text(reply, "problem"), member_text(farm->study, "id"));
    }
    const json_t *frames = json_object_get(reply, "frames");
    for (int i = 0, taken = 0; i < farm->jobs && taken < (int)json_array_size(frames); i++)
        if (!farm->slots[i].wanted)
            frame_begin(&farm->slots[i], &farm->renderer, json_array_get(frames, taken++));
    farm->is_fresh = false;
    farm->has_finished = member_is(reply, "state", "finished") && member_flag(reply, "idle");
    farm->next_claim =
        g_get_monotonic_time() + 1000L * ((int)json_array_size(frames) < free_slots ? ASK_MS : HEARTBEAT_MS);
    return true;
}

static bool deliver(struct farm *farm, struct frame *frame, GError **error)
{
    const char *study = member_text(farm->study, "id"), *id = member_text(frame->wanted, "id");
    json_auto_t *reply = frame->problem
                             ? api_call(farm->in, error, "POST", json_pack("{ss}", "problem", frame->problem),
                                        "/studies/%s/frames/%s/fail", study, id)
                             : api_upload(farm->in, error, frame->path, "/studies/%s/frames/%s", study, id);
    if (!reply && (*error)->code != ERROR_NOT_FOUND)
        return false;
    g_clear_error(error); /* it is no longer wanted */
    frame_clear(frame);
    farm->next_claim = 0;
    return true;
}

static bool report(struct farm *farm, GError **error)
{
    json_t *now = course_find(farm->in, member_text(farm->study, "id"), error);
    if (!now)
        return false;
    course_report(farm->in, now, farm->next_report ? farm->study : NULL);
    if (!farm->in->exit && member_is(now, "state", "finished") &&
        !member_is(farm->study, "state", "finished"))
        terminal_say("The study has finished. Explore needs this command for its previews; Ctrl-C ends it.");
    json_decref(farm->study);
    farm->study = now;
    farm->next_report = g_get_monotonic_time() + 1000L * REPORT_MS;
    return true;
}

static bool step(struct farm *farm, GError **error)
{
    for (struct frame *frame = farm->slots; frame < farm->slots + farm->jobs; frame++)
        if (frame->wanted && frame_has_ended(frame, &farm->renderer) && !deliver(farm, frame, error))
            return false;
    int64_t now = g_get_monotonic_time();
    return (now < farm->next_claim || claim(farm, error)) && (now < farm->next_report || report(farm, error));
}

static bool run(struct farm *farm, GError **error)
{
    if (!renderer_open_cache(&farm->renderer, farm->study, error))
        return false;
    if (member_is(farm->study, "state", "draft")) {
        json_t *started = course_start(farm->in, farm->study, 0, error);
        if (!started)
            return false;
        json_decref(farm->study);
        farm->study = started;
    }
    if (!course_invite(farm->in, farm->study, error))
        return false;
    for (int64_t away_since = 0; !(farm->in->exit && farm->has_finished); g_usleep(TICK_MS * 1000)) {
        int64_t due = farm->next_claim;
        if (!step(farm, error) && !api_may_return(error, &away_since))
            return false;
        away_since = farm->next_claim > due ? 0 : away_since;
    }
    return report(farm, error);
}

bool command_render(const struct invocation *in, GError **error)
{
    if (in->format && !g_regex_match_simple("^\\.?[A-Za-z0-9]+$", in->format, 0, 0))
        return FAIL(error, ERROR_USAGE, "--format must be a file's ending, such as png, svg or gif");
    struct farm farm = {
        .in = in,
        .renderer = {.command = in->operands + 1,
                     .ending = in->format ? in->format + (*in->format == '.') : "png",
                     .timeout = in->timeout ? in->timeout : USUAL_TIMEOUT},
        .study = adopt_study(in, error),
        .jobs = in->jobs ? in->jobs : (int)MIN(g_get_num_processors(), MOST_JOBS),
        .is_fresh = true,
    };
    bool ran = farm.study && run(&farm, error);
    for (int i = 0; i < farm.jobs; i++)
        frame_clear(&farm.slots[i]);
    terminal_clear();
    json_decref(farm.study);
    g_free(farm.renderer.cache);
    return ran;
}
