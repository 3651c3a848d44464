#include "web/designs.h"

json_t *design_parameters(const struct call *call, struct parameters *parameters)
{
    json_t *described = db_json(db_column(call->result, 0, "parameters"));
    parameters_read(described, parameters);
    return described;
}

double design_read_number(struct fields fields, const char *key, const json_t *value,
                          const struct parameter *p)
{
    double number = parameter_number(p, value);
    if (!isnan(number))
        return number;
    if (!value || (p->type == PARAMETER_REAL && !json_is_number(value))) {
        field_refuse(fields, key, "\"%s\" %s", p->name, value ? "must be a number" : "is missing");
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
