#include "web/designs.h"

static double read_value(struct fields fields, const char *key, const json_t *value,
                         const struct parameter *p)
{
    if (!json_is_number(value))
        field_refuse(fields, key, "\"%s\" %s", p->name, value ? "must be a number" : "is missing");
    else if (!parameter_admits(p, json_number_value(value)))
        field_refuse(fields, key, "\"%s\" must be from %.15g to %.15g, not %.15g", p->name, p->min, p->max,
                     json_number_value(value));
    return parameter_to_unit(p, json_number_value(value));
}

static void refuse_strangers(struct fields fields, const char *key, json_t *design,
                             const struct parameters *parameters)
{
    const char *name;
    json_t *value;
    json_object_foreach (design, name, value) {
        size_t i = 0;
        while (i < parameters->count && !g_str_equal(parameters->at[i].name, name))
            i++;
        if (i == parameters->count) {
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
