/* The free and the fixed parameters of a request for a study. */
#include "web/spec.h"

#include "common/limits.h"
#include "web/designs.h"

enum {
    LONGEST_NAME = 100,
    MOST_FIXED = 1000,
    MOST_LEVELS = 1000000 /* of an integer */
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

/* A subject's real parameter may be held to whole numbers. Otherwise the type is the subject's. */
static enum parameter_type read_type(struct fields given, const json_t *description)
{
    enum parameter_type usual = description                   ? parameter_read(description).type
                                : field_any(given, "choices") ? PARAMETER_CATEGORY
                                                              : PARAMETER_REAL;
    if (!field_any(given, "type"))
        return usual;
    const char *name = field_choice(given, "type", PARAMETER_TYPES);
    enum parameter_type type = PARAMETER_REAL;
    while (!g_str_equal(PARAMETER_TYPES[type], name))
        type++;
    if (description && type != usual && MAX(type, usual) > PARAMETER_INTEGER)
        field_refuse(given, "type", "must be %s for this subject", PARAMETER_TYPES[usual]);
    return type;
}

static void read_range(struct fields given, const json_t *description, struct parameter *p)
{
    p->min = read_bounded(given, "min", description, described(description, "min", REQUIRED_NUMBER));
    p->max = read_bounded(given, "max", description, described(description, "max", REQUIRED_NUMBER));
    if (p->min >= p->max)
        field_refuse(given, "min", "must be below max, but \"%s\" has min %.15g and max %.15g", p->name,
                     p->min, p->max);
    if (p->log_scale && p->min < SMALLEST_LOG)
        field_refuse(given, "min", "must be above 0 on a log scale");
    if (p->type != PARAMETER_INTEGER)
        return;
    field_integer(given, "min", p->min, -0x1p52, 0x1p52);
    field_integer(given, "max", p->max, p->min, p->min + MOST_LEVELS);
}

/* The subject's own start or the middle; for a switch or a category, which has no middle, the first. */
static double read_start(struct fields given, const json_t *description, const struct parameter *p)
{
    const json_t *start = field_any(given, "start");
    if (p->type > PARAMETER_INTEGER)
        return start ? design_read_number(given, "start", start, p)
                     : fmax(parameter_number(p, json_object_get(description, "start")), 0);
    double usual = CLAMP(described(description, "start", parameter_from_unit(p, 0.5)), p->min, p->max);
    return p->type == PARAMETER_INTEGER ? (double)field_integer(given, "start", round(usual), p->min, p->max)
                                        : field_number(given, "start", usual, p->min, p->max);
}

static json_t *read_parameter(struct fields given, const json_t *offered, const json_t *earlier)
{
    FIELDS_ALLOW(given, "name", "label", "type", "min", "max", "scale", "start", "choices");
    struct parameter p = {.name = field_text(given, "name", REQUIRED_TEXT, LONGEST_NAME)};
    spec_expect_plain(given, "name", p.name);
    if (has_name(earlier, p.name))
        field_refuse(given, "name", "\"%s\" is a duplicate of an earlier parameter's name", p.name);
    const json_t *description = find_offered(given, "name", offered, p.name);
    p.type = read_type(given, description);
    const char *scale = p.type != PARAMETER_REAL ? FIELD_CHOICE(given, "scale", "linear")
                        : member_is(description, "scale", "log")
                            ? FIELD_CHOICE(given, "scale", "log", "linear")
                            : FIELD_CHOICE(given, "scale", "linear", "log");
    p.log_scale = g_str_equal(scale, "log");
    if (p.type == PARAMETER_CATEGORY)
        p.choices = spec_read_choices(given, json_object_get(description, "choices"), BO_MAX_CHOICES);
    else if (field_any(given, "choices"))
        field_refuse(given, "choices", "only a category has them");
    if (p.type > PARAMETER_INTEGER)
        p.max = p.choices ? json_array_size(p.choices) - 1.0 : 1;
    else
        read_range(given, description, &p);
    p.start = read_start(given, description, &p);

    const char *usual_label = member_text(description, "label");
    const char *label = field_text(given, "label", usual_label ? usual_label : p.name, LIMIT_NAME);
    json_t *start = *given.error ? NULL : parameter_value(&p, p.start);
    return json_pack("{ss ss ss sf sf ss so* so*}", "name", p.name, "label", label, "type",
                     PARAMETER_TYPES[p.type], "min", p.min, "max", p.max, "scale", scale, "start", start,
                     "choices", p.choices);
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
    size_t choices = 0;
    for (size_t i = 0; i < count; i++) {
        json_t *parameter = read_parameter(fields_at(request, "parameters", i), offered, parameters);
        choices += json_array_size(json_object_get(parameter, "choices"));
        json_array_append_new(parameters, parameter);
    }
    if (choices > BO_MAX_ALL_CHOICES)
        field_refuse(request, "parameters", "the categories have %zu choices in all, and the limit is %d",
                     choices, BO_MAX_ALL_CHOICES);
    return parameters;
}

static json_t *read_fixed_value(struct fields given, const char *name, const json_t *description)
{
    json_t *value = field_any(given, name);
    struct parameter p = parameter_read(description);
    if (p.type > PARAMETER_INTEGER) {
        p.max = 1;
        return parameter_value(&p, design_read_number(given, name, value, &p));
    }
    if (!description && json_is_boolean(value))
        return value;
    if (!description && json_is_string(value))
        return json_string(field_text(given, name, REQUIRED_TEXT, LIMIT_NAME));
    return json_real(read_bounded(given, name, description, REQUIRED_NUMBER));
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
        json_object_set_new(fixed, name, read_fixed_value(given, name, description));
    }
    return fixed;
}
