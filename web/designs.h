/* Designs that the owner sends, in the parameters' own units. They fail as the readers of web/fields.h do. */
#ifndef WEB_DESIGNS_H
#define WEB_DESIGNS_H

#include "common/parameters.h"
#include "web/fields.h"

/* Read the parameters that the SQL function study_parameters has just returned. They borrow from the result.
 */
json_t *design_parameters(const struct call *call, struct parameters *parameters);

/* The parameter's number for a value that was found under `key`. */
double design_read_number(struct fields fields, const char *key, const json_t *value,
                          const struct parameter *parameter);

/* Read `value`, found under `key`, into the unit cube: an array in parameter order, or {name: value}. */
void design_read(struct fields fields, const char *key, json_t *value, const struct parameters *parameters,
                 double *unit);

/* Read {name: value} for some of the parameters, and write NaN for the others. */
void design_read_partly(struct fields fields, const char *key, const struct parameters *parameters,
                        double *unit);

#endif
