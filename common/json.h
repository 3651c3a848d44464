/* Short ways to read and make JSON. What is missing, or of another type, reads as NULL, 0 or false. */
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

/* The index of the first item equal to `value`, or the array's size if there is none. */
static inline size_t json_index_of(const json_t *array, const json_t *value)
{
    size_t i = 0;
    while (i < json_array_size(array) && !json_equal(json_array_get(array, i), value))
        i++;
    return i;
}

static inline json_t *json_numbers(const double *values, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_real(values[i]));
    return array;
}

/* `values` has room for all of them. */
static inline void json_read_numbers(const json_t *array, double *values)
{
    for (size_t i = 0; i < json_array_size(array); i++)
        values[i] = json_number_value(json_array_get(array, i));
}

#endif
