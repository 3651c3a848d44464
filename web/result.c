/* A study's best design, or any other, as a file to keep. */
#include "common/json.h"
#include "web/designs.h"
#include "web/handlers.h"
#include "web/reply.h"
#include "web/stream.h"

static const struct format {
    const char *name, *ending;
} formats[] = {{"json", ".json"}, {"png", ".png"}, {"jpeg", ".jpg"}, {"tiff", ".tif"}, {"cube", ".cube"}};

struct wanted {
    json_t *study;
    const struct format *format;
};

static void wanted_free(void *wanted)
{
    json_decref(((struct wanted *)wanted)->study);
    g_free(wanted);
}

static const struct format *read_format(struct call *call, bool is_photo)
{
    g_autofree char *name = call_argument(call, "format");
    if (!name)
        return &formats[is_photo];
    for (size_t i = 0; i < (is_photo ? G_N_ELEMENTS(formats) : 1); i++)
        if (g_str_equal(name, formats[i].name))
            return &formats[i];
    field_refuse(fields_of(call), "format",
                 is_photo ? "must be one of png, jpeg, tiff, cube, json"
                          : "must be json, for any subject but a photo");
    return &formats[0];
}

/* The design that was asked for, else the best, else the start; with the fixed parameters. */
static json_t *read_design(struct call *call, const json_t *study, const char *asked)
{
    struct parameters parameters;
    double unit[BO_MAX_PARAMETERS];
    parameters_read(json_object_get(study, "parameters"), &parameters);
    parameters_start(&parameters, unit);
    if (asked) {
        g_autofree char *array = g_strdup_printf("[%s]", asked);
        json_auto_t *values = json_loads(array, JSON_DECODE_INT_AS_REAL, NULL);
        design_read(fields_of(call), "design", values, &parameters, unit);
    }
    json_t *design = parameters_design(&parameters, unit);
    if (!asked)
        json_object_update(design, json_object_get(study, "best"));
    json_object_update(design, json_object_get(study, "fixed"));
    return design;
}

static void name_the_file(struct call *call)
{
    const struct wanted *wanted = call->state;
    reply_as_attachment(call, member_text(wanted->study, "name"), member_flag(wanted->study, "simulated"),
                        wanted->format->ending);
}

static void send_json(struct call *call, const json_t *study, json_t *design)
{
    json_auto_t *result = json_pack("{sO sO sO sI sO}", "study", json_object_get(study, "name"), "subject",
                                    json_object_get(json_object_get(study, "subject"), "kind"), "simulated",
                                    json_object_get(study, "simulated"), "answers",
                                    member_integer(study, "fitted"), "design", design);
    g_autofree char *text = json_dumps(result, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    name_the_file(call);
    reply_bytes(call, HTTP_STATUS_OK, "application/json", text, strlen(text));
}

static void send_export(struct call *call)
{
    if (stream_is_ready(call))
        name_the_file(call);
    stream_download(call);
}

static void choose_result(struct call *call)
{
    struct wanted *wanted = g_new0(struct wanted, 1);
    call_keep(call, wanted, wanted_free);
    const json_t *study = wanted->study = db_json(db_field(call->result, 0, 0));
    const json_t *subject = json_object_get(study, "subject"), *more = json_object_get(subject, "more");
    wanted->format = read_format(call, g_str_equal(member_text(subject, "kind"), "photo"));
    int64_t photo = argument_integer(call, "photo", 0, 0, json_array_size(more));
    g_autofree char *asked = call_argument(call, "design");
    json_auto_t *design = read_design(call, study, asked);
    if (call->error)
        return;

    bool running = g_str_equal(member_text(study, "state"), "running");
    bool last_fit_is_due = !running && !member_text(study, "problem") &&
                           !json_equal(json_object_get(study, "fitted"), json_object_get(study, "answers"));
    const char *asset =
        photo ? json_string_value(json_array_get(more, photo - 1)) : member_text(subject, "asset");
    if (!asked && last_fit_is_due)
        reply_pending(call);
    else if (wanted->format == &formats[0])
        send_json(call, study, design);
    else
        call_query(call,
                   DB_QUERY("find_export", db_pass_integer(call->ids[0]), db_pass_text(asset),
                            db_pass_text(wanted->format->name), db_pass_json(design),
                            db_pass_bool(running && !asked)),
                   send_export);
}

void result_download(struct call *call)
{
    call_query(call, DB_QUERY("show_study", db_pass_integer(call->ids[0])), choose_result);
}
