#include "web/subjects.h"

#include "common/json.h"
#include "common/system.h"

enum {
    MOST_IMAGES = 24,
    LONGEST_TEXT = 256 << 10
};

static json_t *descriptors; /* by kind */

bool subjects_load(GError **error)
{
    g_autofree char *folder = system_path("share/static/subjects");
    g_autoptr(GPtrArray) names = system_list(folder, error);
    descriptors = json_object();
    for (size_t i = 0; names && i < names->len; i++) {
        char *name = names->pdata[i];
        if (!g_str_has_suffix(name, ".json"))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        json_error_t problem;
        *strrchr(name, '.') = '\0';
        if (json_object_set_new(descriptors, name, json_load_file(path, 0, &problem)) != 0)
            return FAIL(error, ERROR_INTERNAL, "%s, line %d: %s", path, problem.line, problem.text);
    }
    return names != NULL;
}

/* An object's keys, or an array's strings, after `first` if there is one. Borrows them, and ends with NULL.
 */
static GPtrArray *list_names(const char *first, json_t *json)
{
    GPtrArray *names = g_ptr_array_new();
    if (first)
        g_ptr_array_add(names, (char *)first);
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        g_ptr_array_add(names, (char *)json_object_iter_key(at));
    for (size_t i = 0; i < json_array_size(json); i++)
        g_ptr_array_add(names, (char *)json_string_value(json_array_get(json, i)));
    g_ptr_array_add(names, NULL);
    return names;
}

json_t *subject_asset(struct fields fields, const char *key, const json_t *value, const char *kind,
                      json_t *assets)
{
    g_autofree char *id = g_strdup_printf("%" G_GINT64_FORMAT, field_id(fields, key, value));
    json_array_append_new(assets,
                          json_pack("{ss+ ss ss}", "field", fields.path, key, "id", id, "kind", kind));
    return json_string(id);
}

static json_t *read_images(struct fields subject, const char *key, json_t *assets)
{
    const json_t *given = field_array(subject, key, MOST_IMAGES);
    json_t *images = json_array();
    for (size_t i = 0; i < json_array_size(given); i++)
        json_array_append_new(images, subject_asset(subject, key, json_array_get(given, i), "image", assets));
    return images;
}

/* NULL for an optional field that is absent and has no default. */
static json_t *read_field(struct fields subject, const char *key, const json_t *description, json_t *assets)
{
    const char *type = member_text(description, "type");
    const json_t *value = field_any(subject, key);
    if (g_str_equal(type, "choice")) {
        g_autoptr(GPtrArray) choices = list_names(NULL, json_object_get(description, "choices"));
        return json_string(field_choice(subject, key, (const char **)choices->pdata));
    }
    if (g_str_equal(type, "integer"))
        return json_integer(field_integer(subject, key, member_number(description, "usual"),
                                          member_number(description, "least"),
                                          member_number(description, "most")));
    if (!value) {
        if (member_flag(description, "required"))
            field_refuse(subject, key, "is missing");
        return NULL;
    }
    if (g_str_equal(type, "flag"))
        return json_boolean(field_flag(subject, key, false));
    if (g_str_equal(type, "text"))
        return json_string(field_text(subject, key, "", LONGEST_TEXT));
    if (g_str_equal(type, "images"))
        return read_images(subject, key, assets);
    return subject_asset(subject, key, value, type, assets);
}

json_t *subject_read(struct fields subject, json_t *assets)
{
    g_autoptr(GPtrArray) kinds = list_names(NULL, descriptors);
    field_text(subject, "kind", REQUIRED_TEXT, SIZE_MAX);
    const char *kind = field_choice(subject, "kind", (const char **)kinds->pdata);
    json_t *described = json_object_get(json_object_get(descriptors, kind), "fields");
    g_autoptr(GPtrArray) keys = list_names("kind", described);
    fields_allow(subject, (const char **)keys->pdata);

    json_t *checked = json_pack("{ss}", "kind", kind);
    const char *key;
    json_t *description;
    json_object_foreach (described, key, description) {
        json_t *value = read_field(subject, key, description, assets);
        if (value)
            json_object_set_new(checked, key, value);
    }
    return checked;
}

static bool applies(const json_t *parameter, const json_t *subject)
{
    const char *key;
    json_t *choices;
    json_object_foreach (json_object_get(parameter, "when"), key, choices) {
        g_autoptr(GPtrArray) names = list_names(NULL, choices);
        if (!g_strv_contains((const char **)names->pdata, member_text(subject, key)))
            return false;
    }
    return true;
}

json_t *subject_parameters(const json_t *subject)
{
    const char *kind = member_text(subject, "kind");
    const json_t *all = json_object_get(json_object_get(descriptors, kind), "parameters");
    json_t *offered = all ? json_object() : NULL;
    for (size_t i = 0; i < json_array_size(all); i++) {
        json_t *parameter = json_array_get(all, i);
        if (applies(parameter, subject))
            json_object_set(offered, member_text(parameter, "name"), parameter);
    }
    return offered;
}
