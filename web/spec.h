/* A request for a study, checked and completed with defaults. On an error the result is of no use, but is
 * still the caller's to free. */
#ifndef WEB_SPEC_H
#define WEB_SPEC_H

#include "web/fields.h"

/* Appends the assets that the study uses to `assets`. */
json_t *spec_read(struct fields request, json_t *assets);

json_t *spec_read_origins(struct fields request);

/* Those of a budget's flags that are given. */
json_t *spec_read_spending(struct fields budget);
json_t *spec_read_crowd(struct fields crowd, bool is_map, int64_t answers);

/* Call this on what a caller sent. A sealed secret can't be checked, so it may come only from a stored study.
 */
void spec_drop_sealed(json_t *request);

/* `offered` is from subject_parameters. */
json_t *spec_read_parameters(struct fields request, json_t *offered);
json_t *spec_read_fixed(struct fields request, const json_t *offered, const json_t *parameters);

/* Adds `constraints` to a spec that has its parameters, and moves a default start inside them. */
void spec_add_constraints(struct fields request, json_t *spec);

json_t *spec_read_audience(struct fields audience);

/* Text that goes into a URL as it is. */
const char *spec_read_word(struct fields given, const char *key, const char *fallback);

/* Refuse text that a CSV cell would not keep. */
void spec_expect_plain(struct fields given, const char *key, const char *text);

/* `choices`: two or more distinct plain texts. They default to `usual`, and must be among them, unless that
 * is NULL. */
json_t *spec_read_choices(struct fields given, const json_t *usual, size_t most);

#endif
