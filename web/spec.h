/* A request for a study, checked and completed with defaults. On an error the result is of no use, but is
 * still the caller's to free. */
#ifndef WEB_SPEC_H
#define WEB_SPEC_H

#include "web/fields.h"

/* Appends the assets that the study uses to `assets`. */
json_t *spec_read(struct fields request, json_t *assets);

json_t *spec_read_origins(struct fields request);
json_t *spec_read_crowd(struct fields crowd, bool is_map, int64_t answers);

/* `offered` is from subject_parameters. */
json_t *spec_read_parameters(struct fields request, json_t *offered);
json_t *spec_read_fixed(struct fields request, const json_t *offered, const json_t *parameters);

#endif
