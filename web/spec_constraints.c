/* The constraints of a request for a study. */
#include "web/spec.h"

#include "common/space.h"

static const double LARGEST = 1e100, SMALLEST = 1e-100;
static const double MOVED = 1e-6; /* in the unit cube: more than rounding */

static json_t *read_terms(struct fields constraint, const struct parameters *parameters, const json_t *fixed)
{
    struct fields given = fields_in(constraint, "terms");
    json_t *terms = json_object(), *value;
    const char *name;
    bool has_free = false;
    json_object_foreach (given.object, name, value) {
        size_t i = parameters_find(parameters, name);
        const struct parameter *p = i < parameters->count ? &parameters->at[i] : NULL;
        if (!p && !json_object_get(fixed, name))
            field_refuse(given, name, "is not one of the study's parameters");
        else if (p ? p->type == PARAMETER_CATEGORY : member_text(fixed, name) != NULL)
            field_refuse(given, name, "is a category, whose choices can't be added up");
        else if (p && p->log_scale)
            field_refuse(given, name, "is on a log scale. Give it a linear one to use it in a constraint");
        double factor = field_number(given, name, REQUIRED_NUMBER, -LARGEST, LARGEST);
        if (*given.error)
            break;
        has_free |= p && fabs(factor * (p->max - p->min)) > SMALLEST;
        json_object_set_new(terms, name, json_real(factor));
    }
    if (!has_free)
        field_refuse(constraint, "terms", "must give at least one free parameter a factor other than 0");
    return terms;
}

static json_t *read_constraint(struct fields given, const struct parameters *parameters, const json_t *fixed)
{
    FIELDS_ALLOW(given, "terms", "min", "max");
    json_t *terms = read_terms(given, parameters, fixed);
    double min = field_number(given, "min", -INFINITY, -LARGEST, LARGEST),
           max = field_number(given, "max", INFINITY, -LARGEST, LARGEST);
    if (isinf(min) && isinf(max))
        field_refuse(given, "max", "is missing. A constraint needs a min, a max or both");
    if (min >= max)
        field_refuse(
            given, "min",
            "must be below max. For an exact sum, leave one parameter out and work it out from the others");
    return json_pack("{so so* so*}", "terms", terms, "min", json_real(min), "max", json_real(max));
}

/* A start that was left to its default moves inside the constraints. One that was given must be there. */
static void place_start(struct fields request, json_t *spec, const struct parameters *parameters)
{
    struct space space;
    if (space_init(&space, parameters, json_object_get(spec, "constraints"),
                   json_object_get(spec, "fixed"))) {
        field_refuse(request, "constraints",
                     "together with the parameters' ranges, they leave no designs to choose among");
        return;
    }
    for (size_t i = 0; i < parameters->count; i++) {
        const struct parameter *p = &parameters->at[i];
        double number = parameter_from_unit(p, space.start[i]);
        if (fabs(space.start[i] - parameter_to_unit(p, p->start)) < MOVED && (!p->type || number == p->start))
            continue;
        struct fields given = fields_at(request, "parameters", i);
        if (field_any(given, "start"))
            field_refuse(given, "start",
                         "the start breaks a constraint. In the nearest design that doesn't, \"%s\" is %.6g",
                         p->name, number);
        json_object_set_new(json_array_get(json_object_get(spec, "parameters"), i), "start",
                            parameter_value(p, number));
    }
}

void spec_add_constraints(struct fields request, json_t *spec)
{
    struct parameters parameters;
    parameters_read(json_object_get(spec, "parameters"), &parameters);
    size_t count = json_array_size(field_array(request, "constraints", BO_MAX_CONSTRAINTS / 2));
    json_t *constraints = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(constraints, read_constraint(fields_at(request, "constraints", i), &parameters,
                                                           json_object_get(spec, "fixed")));
    json_object_set_new(spec, "constraints", constraints);
    if (count && !*request.error)
        place_start(request, spec, &parameters);
}
