/* The free and the fixed parameters of a request for a study. */
#include "web/spec.h"

#include "common/limits.h"
#include "common/parameters.h"

enum {
    LONGEST_NAME = 100,
    MOST_FIXED = 1000
};

/* Far from overflow, even for a ratio of two of them. */
static const double LARGEST = 1e100, SMALLEST_LOG = 1e-100;

static double described(const json_t *description, const char *key, double fallback)
{
    const json_t *value = json_object_get(description, key);
    return value ? json_number_value(value) : fallback;
}

/* A value within what the subject allows for this parameter. */
static double read_bounded(struct fields fields, const char *key, const json_t *description, double fallback)
{
    return field_number(fields, key, fallback,
                        described(description, "least", described(description, "min", -LARGEST)),
                        described(description, "most", described(description, "max", LARGEST)));
}

/* A name must come through a CSV header unchanged. */
static bool is_plain(const char *name)
{
    for (const char *c = name; *c; c++)
        if (g_ascii_iscntrl(*c))
            return false;
    return *name && *name != ' ' && !g_str_has_suffix(name, " ");
}

static bool has_name(const json_t *parameters, const char *name)
{
    for (size_t i = 0; i < json_array_size(parameters); i++)
        if (g_strcmp0(json_string_value(json_object_get(json_array_get(parameters, i), "name")), name) == 0)
            return true;
    return false;
}

static const json_t *find_offered(struct fields fields, const char *key, const json_t *offered,
                                  const char *name)
{
    const json_t *description = json_object_get(offered, name);
    if (offered && !description)
        field_refuse(fields, key, "this subject has no parameter named \"%.100s\"", name);
    return description;
}

static json_t *read_parameter(struct fields given, const json_t *offered, const json_t *earlier)
{
    FIELDS_ALLOW(given, "name", "label", "type", "min", "max", "scale", "start");
    const char *name = field_text(given, "name", REQUIRED_TEXT, LONGEST_NAME);
    if (!is_plain(name))
        field_refuse(given, "name", "must not hold control characters, or begin or end with a space");
    if (has_name(earlier, name))
        field_refuse(given, "name", "\"%s\" is a duplicate of an earlier parameter's name", name);
    const json_t *description = find_offered(given, "name", offered, name);
    const char *usual_label = member_text(description, "label");
    bool usually_log = member_is(description, "scale", "log");
    const char *scale = usually_log ? FIELD_CHOICE(given, "scale", "log", "linear")
                                    : FIELD_CHOICE(given, "scale", "linear", "log");

    struct parameter p = {.log_scale = g_str_equal(scale, "log")};
    p.min = read_bounded(given, "min", description, described(description, "min", REQUIRED_NUMBER));
    p.max = read_bounded(given, "max", description, described(description, "max", REQUIRED_NUMBER));
    if (p.min >= p.max)
        field_refuse(given, "min", "must be below max, but \"%s\" has min %.15g and max %.15g", name, p.min,
                     p.max);
    if (p.log_scale && p.min < SMALLEST_LOG)
        field_refuse(given, "min", "must be above 0 on a log scale");
    double usual_start = described(description, "start", parameter_from_unit(&p, 0.5));
    p.start = field_number(given, "start", CLAMP(usual_start, p.min, p.max), p.min, p.max);

    const char *label = field_text(given, "label", usual_label ? usual_label : name, LIMIT_NAME);
    return json_pack("{ss ss ss sf sf ss sf}", "name", name, "label", label, "type",
                     FIELD_CHOICE(given, "type", "real"), "min", p.min, "max", p.max, "scale", scale, "start",
                     p.start);
}

/* What a request that lists no parameters stands for. */
static json_t *usual_parameters(struct fields request, json_t *offered)
{
    json_t *usual = json_array();
    const char *name;
    json_t *description;
    json_object_foreach (offered, name, description)
        if (!member_flag(description, "optional") && !field_any(fields_in(request, "fixed"), name))
            json_array_append_new(usual, json_pack("{ss}", "name", name));
    return usual;
}

json_t *spec_read_parameters(struct fields request, json_t *offered)
{
    json_auto_t *usual = json_pack("{so}", "parameters", usual_parameters(request, offered));
    if (!field_any(request, "parameters"))
        request.object = usual;
    size_t count = json_array_size(field_array(request, "parameters", BO_MAX_PARAMETERS));
    if (count == 0)
        field_refuse(request, "parameters", "at least one is needed, with its name, min and max");
    json_t *parameters = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(parameters,
                              read_parameter(fields_at(request, "parameters", i), offered, parameters));
    return parameters;
}

json_t *spec_read_fixed(struct fields request, const json_t *offered, const json_t *parameters)
{
    struct fields given = fields_in(request, "fixed");
    json_t *fixed = json_object();
    if (json_object_size(given.object) > MOST_FIXED)
        field_refuse(request, "fixed", "has more than %d entries", MOST_FIXED);
    const char *name;
    json_t *value;
    json_object_foreach (given.object, name, value) {
        if (*request.error)
            break;
        if (has_name(parameters, name))
            field_refuse(given, name, "is among the free parameters too");
        const json_t *description = find_offered(given, name, offered, name);
        json_object_set_new(fixed, name, json_real(read_bounded(given, name, description, REQUIRED_NUMBER)));
    }
    return fixed;
}
