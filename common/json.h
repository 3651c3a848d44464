/* Members of JSON objects. What is missing, or of another type, reads as NULL, 0 or false. */
#ifndef COMMON_JSON_H
#define COMMON_JSON_H

#include <math.h>
#include <stdbool.h>
#include <string.h>

#include <jansson.h>

static inline const char *member_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static inline bool member_is(const json_t *object, const char *key, const char *text)
{
    return member_text(object, key) && text && strcmp(member_text(object, key), text) == 0;
}

static inline double member_number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static inline json_int_t member_integer(const json_t *object, const char *key)
{
    return llround(member_number(object, key));
}

static inline bool member_flag(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

#endif
