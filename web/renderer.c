/* The routes of a program that renders a study's designs, and the owner's requests for its pictures. */
#include "web/designs.h"
#include "web/handlers.h"
#include "web/reply.h"
#include "web/stream.h"

enum {
    MOST_FRAMES = 64,
    MOST_HELD = 1000,
    LONGEST_PROBLEM = 2000
};

/* The database holds frames in the unit cube. A renderer gets them in own units, with the fixed parameters.
 */
static void send_frames(struct call *call)
{
    json_auto_t *claim = db_json(db_field(call->result, 0, 0));
    struct parameters parameters;
    parameters_read(json_object_get(claim, "parameters"), &parameters);
    json_t *frames = json_object_get(claim, "frames");
    for (size_t i = 0; i < json_array_size(frames); i++) {
        json_t *frame = json_array_get(frames, i);
        double unit[BO_MAX_PARAMETERS];
        json_read_numbers(json_object_get(frame, "point"), unit);
        json_t *design = parameters_design(&parameters, unit);
        json_object_update(design, json_object_get(claim, "fixed"));
        json_object_set_new(frame, "design", design);
        json_object_del(frame, "point");
    }
    reply_json(call, HTTP_STATUS_OK,
               json_pack("{sO sO sO sI sO}", "frames", frames, "state", json_object_get(claim, "state"),
                         "idle", json_object_get(claim, "idle"), "failures",
                         member_integer(claim, "failures"), "problem", json_object_get(claim, "problem")));
}

void renderer_claim(struct call *call)
{
    struct fields body = fields_of(call);
    FIELDS_ALLOW(body, "count", "holding", "fresh");
    int64_t count = field_integer(body, "count", REQUIRED_NUMBER, 0, MOST_FRAMES);
    bool fresh = field_flag(body, "fresh", false);
    const json_t *given = field_array(body, "holding", MOST_HELD);
    json_auto_t *holding = json_array();
    for (size_t i = 0; i < json_array_size(given); i++)
        json_array_append_new(holding, json_integer(field_id(body, "holding", json_array_get(given, i))));
    if (!call->error)
        call_query(call,
                   DB_QUERY("claim_frames", db_pass_integer(call->ids[0]), db_pass_integer(count),
                            db_pass_json(holding), db_pass_bool(fresh)),
                   send_frames);
}

void renderer_fail(struct call *call)
{
    const char *problem = field_text(fields_of(call), "problem", REQUIRED_TEXT, SIZE_MAX);
    g_autofree char *cut = g_utf8_substring(problem, 0, MIN(g_utf8_strlen(problem, -1), LONGEST_PROBLEM));
    if (!call->error)
        call_query(call,
                   DB_QUERY("fail_frame", db_pass_integer(call->ids[0]), db_pass_integer(call->ids[1]),
                            db_pass_text(cut)),
                   reply_nothing);
}

static void find_picture(struct call *call)
{
    struct parameters parameters;
    double unit[BO_MAX_PARAMETERS];
    json_auto_t *described = design_parameters(call, &parameters);
    design_read(fields_of(call), "design", field_any(fields_of(call), "design"), &parameters, unit);
    if (!call->error)
        call_query(
            call,
            DB_QUERY("find_picture", db_pass_integer(call->ids[0]), db_pass_doubles(unit, parameters.count)),
            stream_download);
}

void renderer_picture(struct call *call)
{
    call_query(call, DB_QUERY("study_parameters", db_pass_integer(call->ids[0])), find_picture);
}
