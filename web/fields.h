/* Typed, checked values from a JSON object. The first error sticks and names its field. From then on every
 * reader returns a harmless value, so a caller reads all its fields and checks once. Null counts as absent.
 */
#ifndef WEB_FIELDS_H
#define WEB_FIELDS_H

#include <math.h>

#include "web/call.h"

struct fields {
    json_t *object; /* may be NULL, which has no fields */
    char path[96];  /* such as "parameters[2]." */
    GError **error;
};

/* As a fallback, these make a field required. */
#define REQUIRED_NUMBER NAN
extern const char REQUIRED_TEXT[];

enum {
    FIELD_SECRET_LENGTH = 256
};

struct fields fields_of(struct call *call);

/* The object under a key, or at an index of the array under a key. */
struct fields fields_in(struct fields parent, const char *key);
struct fields fields_at(struct fields parent, const char *key, size_t index);

/* Fail with "PATH KEY: message." */
void field_refuse(struct fields fields, const char *key, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Refuse any key but these, so that a misspelling is not taken for a default. The list ends with NULL. */
void fields_allow(struct fields fields, const char *const *keys);
#define FIELDS_ALLOW(fields, ...) fields_allow(fields, (const char *const[]){__VA_ARGS__, NULL})

/* NULL if absent. */
json_t *field_any(struct fields fields, const char *key);
json_t *field_array(struct fields fields, const char *key, size_t longest);

/* `longest` counts characters. Required text is not empty. */
const char *field_text(struct fields fields, const char *key, const char *fallback, size_t longest);
double field_number(struct fields fields, const char *key, double fallback, double least, double most);
int64_t field_integer(struct fields fields, const char *key, double fallback, double least, double most);
bool field_flag(struct fields fields, const char *key, bool fallback);

/* One of a list that ends with NULL. The first is the default. */
const char *field_choice(struct fields fields, const char *key, const char *const *choices);
#define FIELD_CHOICE(fields, key, ...) field_choice(fields, key, (const char *const[]){__VA_ARGS__, NULL})

/* The id in `value`, which was found under `key`: digits in a string, or a whole number. */
int64_t field_id(struct fields fields, const char *key, const json_t *value);

/* A whole number from the query string. */
int64_t argument_integer(struct call *call, const char *name, int64_t fallback, int64_t least, int64_t most);

/* Whether the query string asks for workers' own ids in place of pseudonyms. */
bool argument_real_ids(struct call *call);

#endif
