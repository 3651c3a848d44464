#include "web/designs.h"

double design_read_number(struct fields fields, const char *key, const json_t *value,
                          const struct parameter *p)
{
    double number = parameter_number(p, value);
    if (!isnan(number))
        return number;
    if (!value) {
        field_refuse(fields, key, "\"%s\" is missing", p->name);
    } else if (!*fields.error) {
        g_autofree char *demand = parameter_demand(p);
        g_autofree char *given =
            json_dumps(value, JSON_ENCODE_ANY | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
        if (g_str_has_suffix(given, ".0"))
            *strrchr(given, '.') = '\0';
        field_refuse(fields, key, "\"%s\" must be %s, not %.60s", p->name, demand, given);
    }
    return p->min;
}

static double read_value(struct fields fields, const char *key, const json_t *value,
                         const struct parameter *p)
{
    return parameter_to_unit(p, design_read_number(fields, key, value, p));
}

static void refuse_strangers(struct fields fields, const char *key, json_t *design,
                             const struct parameters *parameters)
{
    const char *name;
    json_t *value;
    json_object_foreach (design, name, value) {
        if (parameters_find(parameters, name) == parameters->count) {
            field_refuse(fields, key, "the study has no parameter named \"%.100s\"", name);
            return;
        }
    }
}

void design_read(struct fields fields, const char *key, json_t *value, const struct parameters *parameters,
                 double *unit)
{
    if (!json_is_object(value) && json_array_size(value) != parameters->count)
        field_refuse(fields, key, "must hold %zu numbers, one for each parameter", parameters->count);
    refuse_strangers(fields, key, value, parameters);
    for (size_t i = 0; i < parameters->count; i++) {
        const struct parameter *p = &parameters->at[i];
        unit[i] =
            read_value(fields, key,
                       json_is_object(value) ? json_object_get(value, p->name) : json_array_get(value, i), p);
    }
}

void design_read_partly(struct fields fields, const char *key, const struct parameters *parameters,
                        double *unit)
{
    json_t *design = fields_in(fields, key).object;
    refuse_strangers(fields, key, design, parameters);
    for (size_t i = 0; i < parameters->count; i++) {
        const json_t *value = json_object_get(design, parameters->at[i].name);
        unit[i] = value ? read_value(fields, key, value, &parameters->at[i]) : NAN;
    }
}
