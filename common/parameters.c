#include "common/parameters.h"

#include <math.h>

#include <glib.h>

const char *const PARAMETER_TYPES[] = {"real", "integer", "switch", "category", NULL};

struct parameter parameter_read(const json_t *item)
{
    struct parameter p = {
        .name = member_text(item, "name"),
        .choices = json_object_get(item, "choices"),
        .min = member_number(item, "min"),
        .max = member_number(item, "max"),
        .log_scale = member_is(item, "scale", "log"),
    };
    for (enum parameter_type type = 0; PARAMETER_TYPES[type]; type++)
        if (member_is(item, "type", PARAMETER_TYPES[type]))
            p.type = type;
    p.start = parameter_number(&p, json_object_get(item, "start"));
    return p;
}

void parameters_read(const json_t *array, struct parameters *parameters)
{
    parameters->count = MIN(json_array_size(array), BO_MAX_PARAMETERS);
    for (size_t i = 0; i < parameters->count; i++)
        parameters->at[i] = parameter_read(json_array_get(array, i));
}

size_t parameters_find(const struct parameters *parameters, const char *name)
{
    size_t i = 0;
    while (i < parameters->count && !g_str_equal(parameters->at[i].name, name))
        i++;
    return i;
}

static double unclamped_unit(const struct parameter *p, double number)
{
    if (p->type != PARAMETER_REAL)
        return (number - p->min + 0.5) / (p->max - p->min + 1);
    return p->log_scale ? log(number / p->min) / log(p->max / p->min) : (number - p->min) / (p->max - p->min);
}

bool parameter_admits(const struct parameter *p, double number)
{
    const double slack = 1e-6;
    if (p->type != PARAMETER_REAL)
        return number == floor(number) && number >= p->min && number <= p->max;
    double unit = unclamped_unit(p, number);
    return unit >= -slack && unit <= 1 + slack;
}

double parameter_to_unit(const struct parameter *parameter, double number)
{
    return fmin(fmax(unclamped_unit(parameter, number), 0), 1);
}

double parameter_from_unit(const struct parameter *p, double unit)
{
    double number = p->type != PARAMETER_REAL ? p->min + floor(unit * (p->max - p->min + 1))
                    : p->log_scale            ? p->min * pow(p->max / p->min, unit)
                                              : p->min + unit * (p->max - p->min);
    return fmin(fmax(number, p->min), p->max);
}

double parameter_number(const struct parameter *p, const json_t *value)
{
    if (p->type == PARAMETER_CATEGORY) {
        size_t index = json_index_of(p->choices, value);
        return index < json_array_size(p->choices) ? (double)index : NAN;
    }
    if (p->type == PARAMETER_SWITCH && json_is_boolean(value))
        return json_is_true(value);
    double number = json_number_value(value);
    return json_is_number(value) && parameter_admits(p, number) ? number : NAN;
}

json_t *parameter_value(const struct parameter *p, double number)
{
    switch (p->type) {
    case PARAMETER_INTEGER:
        return json_integer(llround(number));
    case PARAMETER_SWITCH:
        return json_boolean(number > 0);
    case PARAMETER_CATEGORY:
        return json_incref(json_array_get(p->choices, llround(number)));
    default:
        return json_real(number);
    }
}

char *parameter_demand(const struct parameter *p)
{
    if (p->type == PARAMETER_SWITCH)
        return g_strdup("true or false");
    if (p->type != PARAMETER_CATEGORY)
        return g_strdup_printf("%sfrom %.15g to %.15g", p->type == PARAMETER_INTEGER ? "a whole number " : "",
                               p->min, p->max);
    g_autofree char *choices = json_dumps(p->choices, 0);
    return g_strconcat("one of ", choices, NULL);
}

char *parameter_value_text(const json_t *value, int digits)
{
    return json_is_number(value)   ? g_strdup_printf("%.*g", digits, json_number_value(value))
           : json_is_string(value) ? g_strdup(json_string_value(value))
                                   : g_strdup(json_is_true(value) ? "true" : "false");
}

void parameters_start(const struct parameters *parameters, double *unit)
{
    for (size_t i = 0; i < parameters->count; i++)
        unit[i] = parameter_to_unit(&parameters->at[i], parameters->at[i].start);
}

json_t *parameters_design(const struct parameters *parameters, const double *unit)
{
    json_t *design = json_object();
    for (size_t i = 0; i < parameters->count; i++) {
        const struct parameter *p = &parameters->at[i];
        json_object_set_new(design, p->name, parameter_value(p, parameter_from_unit(p, unit[i])));
    }
    return design;
}
