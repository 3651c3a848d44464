/* The kinds of subject, as static/subjects/KIND.json describes each to the server and the pages alike. */
#ifndef WEB_SUBJECTS_H
#define WEB_SUBJECTS_H

#include "web/fields.h"

bool subjects_load(GError **error);

/* Check a request's subject, and return it with its defaults filled in. Appends its assets to `assets`. */
json_t *subject_read(struct fields subject, json_t *assets);

/* The descriptions of the parameters that a checked subject offers, by name; NULL if it takes any. */
json_t *subject_parameters(const json_t *subject);

/* Check the id of an asset found under `key`, append {field, id, kind} to `assets`, and return it as a
 * string. */
json_t *subject_asset(struct fields fields, const char *key, const json_t *value, const char *kind,
                      json_t *assets);

#endif
