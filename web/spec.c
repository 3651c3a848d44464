#include "web/spec.h"

#include <sodium.h>

#include "bo/bo.h"
#include "common/json.h"
#include "common/limits.h"
#include "common/url.h"
#include "web/subjects.h"

enum {
    OPTIMIZE_BUDGET = 105,
    MAP_BUDGET = 500,
    MOST_ORIGINS = 100,
    LONGEST_GOAL = 1000
};

static json_t *read_goal(struct fields request, json_t *assets)
{
    if (json_is_string(field_any(request, "goal")))
        return json_pack("{ss}", "text", field_text(request, "goal", "", LONGEST_GOAL));
    struct fields goal = fields_in(request, "goal");
    FIELDS_ALLOW(goal, "text", "noun", "adjective", "example", "reference");
    json_t *checked = json_pack("{ss* ss* ss* ss*}", "text", field_text(goal, "text", NULL, LONGEST_GOAL),
                                "noun", field_text(goal, "noun", NULL, LIMIT_NAME), "adjective",
                                field_text(goal, "adjective", NULL, LIMIT_NAME), "example",
                                field_text(goal, "example", NULL, LONGEST_GOAL));
    const json_t *reference = field_any(goal, "reference");
    if (reference)
        json_object_set_new(checked, "reference",
                            subject_asset(goal, "reference", reference, "image", assets));
    return checked;
}

json_t *spec_read_origins(struct fields request)
{
    const json_t *given = field_array(request, "origins", MOST_ORIGINS);
    json_t *origins = json_array();
    for (size_t i = 0; i < json_array_size(given); i++) {
        const char *url = json_string_value(json_array_get(given, i));
        g_autofree char *origin = url_as_origin(url ? url : "");
        if (!origin)
            field_refuse(request, "origins", "entry %zu must be like https://example.org, with no path",
                         i + 1);
        json_array_append_new(origins, json_string(origin));
    }
    return origins;
}

json_t *spec_read_spending(struct fields budget)
{
    static const char *const flags[] = {"stop_early", "seek_alternatives"};
    json_t *given = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        if (field_any(budget, flags[i]))
            json_object_set_new(given, flags[i], json_boolean(field_flag(budget, flags[i], false)));
    return given;
}

static json_t *read_past_studies(struct fields request)
{
    const json_t *given = field_array(request, "start_from", BO_MAX_PAST);
    json_t *ids = json_array();
    for (size_t i = 0; i < json_array_size(given); i++) {
        json_auto_t *id =
            json_sprintf("%" G_GINT64_FORMAT, field_id(request, "start_from", json_array_get(given, i)));
        if (json_index_of(ids, id) == json_array_size(ids))
            json_array_append(ids, id);
    }
    return ids;
}

json_t *spec_read(struct fields request, json_t *assets)
{
    FIELDS_ALLOW(request, "name", "mode", "method", "subject", "parameters", "fixed", "goal", "crowd",
                 "budget", "origins", "seed", "constraints", "start_from", "audience");
    if (!field_any(request, "subject"))
        field_refuse(request, "subject", "is missing");
    json_t *subject = subject_read(fields_in(request, "subject"), assets);
    json_auto_t *offered = subject_parameters(subject);
    json_t *parameters = spec_read_parameters(request, offered);
    const char *name = field_text(request, "name", "", LIMIT_NAME);
    const char *mode = FIELD_CHOICE(request, "mode", "optimize", "map");
    bool is_map = g_str_equal(mode, "map");
    struct fields budget = fields_in(request, "budget");
    FIELDS_ALLOW(budget, "answers", "stop_early", "seek_alternatives");
    json_int_t answers =
        field_integer(budget, "answers", is_map ? MAP_BUDGET : OPTIMIZE_BUDGET, 1, LIMIT_ANSWERS);

    json_t *spec = json_pack("{ss ss so so}", "name", *name ? name : "Untitled study", "mode", mode,
                             "subject", subject, "parameters", parameters);
    json_object_set_new(spec, "method", json_string(FIELD_CHOICE(request, "method", "adaptive", "classic")));
    json_object_set_new(spec, "fixed", spec_read_fixed(request, offered, parameters));
    spec_add_constraints(request, spec);
    json_object_set_new(spec, "start_from", read_past_studies(request));
    json_object_set_new(spec, "audience", spec_read_audience(fields_in(request, "audience")));
    json_object_set_new(spec, "origins", spec_read_origins(request));
    json_object_set_new(spec, "goal", read_goal(request, assets));
    json_object_set_new(spec, "crowd", spec_read_crowd(fields_in(request, "crowd"), is_map, answers));
    json_object_set_new(
        spec, "budget",
        json_pack("{sI sb sb}", "answers", answers, "stop_early", false, "seek_alternatives", false));
    json_object_update_new(json_object_get(spec, "budget"), spec_read_spending(budget));
    json_object_set_new(spec, "seed",
                        json_integer(field_integer(request, "seed", randombytes_random(), 0, UINT32_MAX)));
    return spec;
}
