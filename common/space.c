#include "common/space.h"

/* Keeps rounding from ruling out whole numbers that meet a bound exactly. */
static const double DISCRETE_SLACK = 1e-9;

/* The two levels of a switch can have no false order, and as an integer it may flip along a slider. */
static struct bo_axis axis_of(const struct parameter *p)
{
    if (p->type == PARAMETER_REAL)
        return (struct bo_axis){BO_REAL, 0};
    return (struct bo_axis){p->type == PARAMETER_CATEGORY ? BO_CATEGORY : BO_INTEGER, p->max - p->min + 1};
}

/* Add the row for: sign * (the sum of the terms) <= sign * bound. */
static void add_limit(struct space *space, const struct parameters *parameters, json_t *terms,
                      const json_t *fixed, double sign, const json_t *bound)
{
    size_t n = parameters->count;
    if (!bound || space->settings.constraints == BO_MAX_CONSTRAINTS)
        return;
    double *row = space->limits + space->settings.constraints++ * (n + 1), largest = 0,
           slack = DISCRETE_SLACK;
    memset(row, 0, n * sizeof *row);
    row[n] = sign * json_number_value(bound);
    const char *name;
    json_t *factor;
    json_object_foreach (terms, name, factor) {
        double weight = sign * json_number_value(factor);
        size_t i = parameters_find(parameters, name);
        if (i == n) {
            row[n] -= weight * (member_number(fixed, name) + member_flag(fixed, name));
            continue;
        }
        const struct parameter *p = &parameters->at[i];
        double bin = p->type != PARAMETER_REAL;
        row[i] = weight * (p->max - p->min + bin);
        row[n] -= weight * (p->min - bin / 2);
        largest = fmax(largest, fabs(row[i]));
        slack *= bin;
    }
    for (size_t i = 0; i <= n; i++)
        row[i] /= largest;
    row[n] += slack;
}

enum bo_status space_init(struct space *space, const struct parameters *parameters, const json_t *constraints,
                          const json_t *fixed)
{
    space->settings = (struct bo_settings){
        .parameters = parameters->count, .start = space->start, .axes = space->axes, .limits = space->limits};
    parameters_start(parameters, space->start);
    for (size_t i = 0; i < parameters->count; i++)
        space->axes[i] = axis_of(&parameters->at[i]);
    for (size_t i = 0; i < json_array_size(constraints); i++) {
        const json_t *constraint = json_array_get(constraints, i);
        json_t *terms = json_object_get(constraint, "terms");
        add_limit(space, parameters, terms, fixed, 1, json_object_get(constraint, "max"));
        add_limit(space, parameters, terms, fixed, -1, json_object_get(constraint, "min"));
    }
    return space->settings.constraints ? bo_nearest_allowed(&space->settings, space->start) : BO_OK;
}
