/* A study's audience: what its workers are asked about themselves, and whose taste it aims at. */
#include "web/spec.h"

#include "common/json.h"
#include "common/limits.h"

static json_t *read_question(struct fields given, json_t *by_name)
{
    FIELDS_ALLOW(given, "name", "text", "choices");
    const char *name = spec_read_word(given, "name", REQUIRED_TEXT);
    if (json_object_get(by_name, name))
        field_refuse(given, "name", "\"%s\" is a duplicate of an earlier question's name", name);
    const char *text = field_text(given, "text", "", LIMIT_NAME);
    json_t *choices = spec_read_choices(given, NULL, LIMIT_SEGMENTS);
    json_object_set(by_name, name, choices);
    return json_pack("{ss ss* so}", "name", name, "text", *text ? text : NULL, "choices", choices);
}

/* A weight for every choice. One that is left out is 0. */
static json_t *read_weights(struct fields audience, const json_t *choices)
{
    struct fields given = fields_in(audience, "weights");
    const char *names[LIMIT_SEGMENTS + 1] = {NULL};
    json_t *weights = json_object();
    double total = 0;
    for (size_t i = 0; i < json_array_size(choices); i++) {
        names[i] = json_string_value(json_array_get(choices, i));
        double weight = field_number(given, names[i], 0, 0, 1e12);
        json_object_set_new(weights, names[i], json_real(weight));
        total += weight;
    }
    fields_allow(given, names);
    if (total == 0)
        field_refuse(audience, "weights", "at least one choice needs a weight above 0");
    return weights;
}

json_t *spec_read_audience(struct fields given)
{
    FIELDS_ALLOW(given, "questions", "by", "aim", "weights");
    json_auto_t *by_name = json_object();
    json_t *questions = json_array();
    for (size_t i = 0; i < json_array_size(field_array(given, "questions", LIMIT_QUESTIONS)); i++)
        json_array_append_new(questions, read_question(fields_at(given, "questions", i), by_name));
    const char *by = field_text(given, "by", member_text(json_array_get(questions, 0), "name"), LIMIT_NAME);
    const char *aim = field_any(given, "weights") ? FIELD_CHOICE(given, "aim", "weights", "sample", "all")
                                                  : FIELD_CHOICE(given, "aim", "sample", "weights", "all");
    const json_t *choices = by ? json_object_get(by_name, by) : NULL;
    if (by && !choices)
        field_refuse(given, "by", "there is no question named \"%s\"", by);
    if (!by && !g_str_equal(aim, "sample"))
        field_refuse(given, "questions", "an aim needs a question to tell the segments apart");
    return json_pack("{so ss? ss so*}", "questions", questions, "by", by, "aim", aim, "weights",
                     g_str_equal(aim, "weights") ? read_weights(given, choices) : NULL);
}
