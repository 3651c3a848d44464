/* A study's parameters, and designs moved between their own units and the unit cube. */
#ifndef COMMON_PARAMETERS_H
#define COMMON_PARAMETERS_H

#include <stdbool.h>

#include "bo/bo.h"
#include "common/json.h"

struct parameter {
    const char *name;
    double min, max, start;
    bool log_scale;
};

/* Borrows its names from the JSON that it was read from. */
struct parameters {
    size_t count;
    struct parameter at[BO_MAX_PARAMETERS];
};

/* Read the array that the database holds, which was checked on its way in. */
void parameters_read(const json_t *array, struct parameters *parameters);

/* Whether a value is in range, allowing for the digits that printing it may have lost. */
bool parameter_admits(const struct parameter *parameter, double value);
double parameter_to_unit(const struct parameter *parameter, double value);
double parameter_from_unit(const struct parameter *parameter, double unit);

/* The designer's start, in the unit cube. */
void parameters_start(const struct parameters *parameters, double *unit);

/* {name: value} in own units, for a design in the unit cube. */
json_t *parameters_design(const struct parameters *parameters, const double *unit);

#endif
