/* A study's parameters, and designs moved between their own units and the unit cube.
 *
 * Between the two stands a parameter's number: its value, or 0 or 1 for a switch, or the index of a
 * category's choice. A discrete parameter's numbers are equal bins of the unit interval. */
#ifndef COMMON_PARAMETERS_H
#define COMMON_PARAMETERS_H

#include <stdbool.h>

#include "bo/bo.h"
#include "common/json.h"

enum parameter_type {
    PARAMETER_REAL,
    PARAMETER_INTEGER,
    PARAMETER_SWITCH,
    PARAMETER_CATEGORY,
};

/* By enum parameter_type, and then NULL. */
extern const char *const PARAMETER_TYPES[];

struct parameter {
    const char *name;
    enum parameter_type type;
    json_t *choices;        /* of a category */
    double min, max, start; /* numbers */
    bool log_scale;
};

/* Borrows its names and choices from the JSON that it was read from. */
struct parameters {
    size_t count;
    struct parameter at[BO_MAX_PARAMETERS];
};

/* Read what the database holds, which was checked on its way in. */
struct parameter parameter_read(const json_t *item);
void parameters_read(const json_t *array, struct parameters *parameters);

/* The index of a parameter, or parameters->count if there is none of that name. */
size_t parameters_find(const struct parameters *parameters, const char *name);

/* Whether a number is one of the parameter's, allowing for the digits that printing it may have lost. */
bool parameter_admits(const struct parameter *parameter, double number);
double parameter_to_unit(const struct parameter *parameter, double number);
double parameter_from_unit(const struct parameter *parameter, double unit);

/* The number of a value. NaN if the parameter does not admit it. */
double parameter_number(const struct parameter *parameter, const json_t *value);
json_t *parameter_value(const struct parameter *parameter, double number);

/* What the parameter admits, to follow "must be". The caller frees it. */
char *parameter_demand(const struct parameter *parameter);

/* A value as a cell or an argument holds it. The caller frees it. */
char *parameter_value_text(const json_t *value, int digits);

/* The designer's start, in the unit cube. */
void parameters_start(const struct parameters *parameters, double *unit);

/* {name: value} in own units, for a design in the unit cube. */
json_t *parameters_design(const struct parameters *parameters, const double *unit);

#endif
