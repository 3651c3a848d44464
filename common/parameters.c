#include "common/parameters.h"

#include <math.h>

#include <glib.h>

void parameters_read(const json_t *array, struct parameters *parameters)
{
    parameters->count = MIN(json_array_size(array), BO_MAX_PARAMETERS);
    for (size_t i = 0; i < parameters->count; i++) {
        const json_t *item = json_array_get(array, i);
        parameters->at[i] = (struct parameter){
            .name = member_text(item, "name"),
            .min = member_number(item, "min"),
            .max = member_number(item, "max"),
            .start = member_number(item, "start"),
            .log_scale = member_is(item, "scale", "log"),
        };
    }
}

static double unclamped_unit(const struct parameter *p, double value)
{
    return p->log_scale ? log(value / p->min) / log(p->max / p->min) : (value - p->min) / (p->max - p->min);
}

bool parameter_admits(const struct parameter *parameter, double value)
{
    const double slack = 1e-6;
    double unit = unclamped_unit(parameter, value);
    return unit >= -slack && unit <= 1 + slack;
}

double parameter_to_unit(const struct parameter *parameter, double value)
{
    return fmin(fmax(unclamped_unit(parameter, value), 0), 1);
}

double parameter_from_unit(const struct parameter *p, double unit)
{
    double value = p->log_scale ? p->min * pow(p->max / p->min, unit) : p->min + unit * (p->max - p->min);
    return fmin(fmax(value, p->min), p->max);
}

void parameters_start(const struct parameters *parameters, double *unit)
{
    for (size_t i = 0; i < parameters->count; i++)
        unit[i] = parameter_to_unit(&parameters->at[i], parameters->at[i].start);
}

json_t *parameters_design(const struct parameters *parameters, const double *unit)
{
    json_t *design = json_object();
    for (size_t i = 0; i < parameters->count; i++)
        json_object_set_new(design, parameters->at[i].name,
                            json_real(parameter_from_unit(&parameters->at[i], unit[i])));
    return design;
}
