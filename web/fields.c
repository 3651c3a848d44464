#include "web/fields.h"

#include <inttypes.h>

const char REQUIRED_TEXT[] = "";

struct fields fields_of(struct call *call)
{
    return (struct fields){.object = call->body, .error = &call->error};
}

void field_refuse(struct fields fields, const char *key, const char *format, ...)
{
    if (*fields.error)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    error_set(fields.error, ERROR_INVALID, "%s%.200s: %s.", fields.path, key, message);
}

json_t *field_any(struct fields fields, const char *key)
{
    json_t *value = *fields.error ? NULL : json_object_get(fields.object, key);
    return json_is_null(value) ? NULL : value;
}

static struct fields enter(struct fields parent, const char *key, json_t *value)
{
    struct fields inner = {.object = value, .error = parent.error};
    g_snprintf(inner.path, sizeof inner.path, "%s%s.", parent.path, key);
    if (value && !json_is_object(value))
        field_refuse(parent, key, "must be an object");
    return inner;
}

struct fields fields_in(struct fields parent, const char *key)
{
    return enter(parent, key, field_any(parent, key));
}

struct fields fields_at(struct fields parent, const char *key, size_t index)
{
    g_autofree char *place = g_strdup_printf("%s[%zu]", key, index);
    return enter(parent, place, json_array_get(field_any(parent, key), index));
}

static void refuse_with_list(struct fields fields, const char *key, const char *lead, const char *const *list)
{
    g_autofree char *joined = g_strjoinv(", ", (char **)list);
    field_refuse(fields, key, "%s %s", lead, joined);
}

void fields_allow(struct fields fields, const char *const *keys)
{
    const char *key;
    json_t *value;
    json_object_foreach (fields.object, key, value)
        if (!g_strv_contains(keys, key))
            refuse_with_list(fields, key, "is not a field here. The fields are", keys);
}

json_t *field_array(struct fields fields, const char *key, size_t longest)
{
    json_t *value = field_any(fields, key);
    if (value && !json_is_array(value))
        field_refuse(fields, key, "must be an array");
    else if (json_array_size(value) > longest)
        field_refuse(fields, key, "has %zu entries, and the limit is %zu", json_array_size(value), longest);
    return *fields.error ? NULL : value;
}

const char *field_text(struct fields fields, const char *key, const char *fallback, size_t longest)
{
    const json_t *value = field_any(fields, key);
    const char *text = json_string_value(value);
    if (value && !text)
        field_refuse(fields, key, "must be a string");
    else if (fallback == REQUIRED_TEXT && (!text || !*text))
        field_refuse(fields, key, text ? "is empty" : "is missing");
    else if (text && (size_t)g_utf8_strlen(text, -1) > longest)
        field_refuse(fields, key, "is longer than %zu characters", longest);
    return text && !*fields.error ? text : fallback;
}

double field_number(struct fields fields, const char *key, double fallback, double least, double most)
{
    const json_t *value = field_any(fields, key);
    double number = value ? json_number_value(value) : fallback;
    if (value && !json_is_number(value))
        field_refuse(fields, key, "must be a number");
    else if (isnan(number))
        field_refuse(fields, key, "is missing");
    else if (value && (number < least || number > most))
        field_refuse(fields, key, "must be from %.15g to %.15g, not %.15g", least, most, number);
    return *fields.error ? least : number;
}

int64_t field_integer(struct fields fields, const char *key, double fallback, double least, double most)
{
    double number = field_number(fields, key, fallback, least, most);
    if (number != floor(number))
        field_refuse(fields, key, "must be a whole number, not %.15g", number);
    return CLAMP(number, -0x1p62, 0x1p62); /* after an error, `least` may be any number */
}

bool field_flag(struct fields fields, const char *key, bool fallback)
{
    const json_t *value = field_any(fields, key);
    if (value && !json_is_boolean(value))
        field_refuse(fields, key, "must be true or false");
    return value ? json_is_true(value) : fallback;
}

const char *field_choice(struct fields fields, const char *key, const char *const *choices)
{
    const char *text = field_text(fields, key, choices[0], SIZE_MAX);
    if (!g_strv_contains(choices, text))
        refuse_with_list(fields, key, "must be one of", choices);
    return *fields.error ? choices[0] : text;
}

int64_t field_id(struct fields fields, const char *key, const json_t *value)
{
    const double largest_exact = 0x1p53;
    double number = json_number_value(value);
    int64_t id = 0;
    if (json_is_number(value) && number == floor(number) && fabs(number) <= largest_exact)
        id = number;
    else if (!json_is_string(value) ||
             !g_ascii_string_to_signed(json_string_value(value), 10, 0, INT64_MAX, &id, NULL))
        field_refuse(fields, key, value ? "is not an id that this service gave out" : "is missing");
    return id;
}

int64_t argument_integer(struct call *call, const char *name, int64_t fallback, int64_t least, int64_t most)
{
    g_autofree char *text = call_argument(call, name);
    int64_t number;
    if (text && g_ascii_string_to_signed(text, 10, least, most, &number, NULL))
        return number;
    if (text)
        field_refuse(fields_of(call), name, "must be a whole number from %" PRId64 " to %" PRId64, least,
                     most);
    return fallback;
}

bool argument_real_ids(struct call *call)
{
    g_autofree char *workers = call_argument(call, "workers");
    bool real_ids = g_strcmp0(workers, "ids") == 0;
    if (workers && !real_ids && !g_str_equal(workers, "pseudonyms"))
        field_refuse(fields_of(call), "workers", "must be one of pseudonyms, ids");
    return real_ids;
}
