/* Workers' browsers load a model as it was uploaded, so it must be whole, and name nothing to fetch. */
#include <endian.h>

#include <jansson.h>

#include "microtasks/decoder/parts.h"

/* The container of glTF 2.0, section 4.4: a header of magic, version and length, then chunks that each begin
 * with their length and type. */
enum {
    HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 8,
    CHUNK_JSON = 0x4E4F534A
};

static bool check_uris(json_t *json, GError **error)
{
    for (size_t i = 0; i < json_array_size(json); i++)
        if (!check_uris(json_array_get(json, i), error))
            return false;
    const char *key;
    json_t *value;
    json_object_foreach (json, key, value) {
        const char *uri = json_is_string(value) ? json_string_value(value) : "";
        if (g_str_equal(key, "uri") && !g_str_has_prefix(uri, "data:"))
            return FAIL(
                error, ERROR_INVALID,
                "The model refers to the outside file \"%.200s\". Upload a .glb that holds its files, or "
                "drop the .gltf and its files together on the page.",
                uri);
        if (!g_str_equal(key, "extras") && !check_uris(value, error))
            return false;
    }
    return true;
}

static bool check_document(const char *text, size_t size, GError **error)
{
    size_t mark = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    json_error_t problem;
    json_auto_t *model = json_loadb(text + mark, size - mark, JSON_DECODE_INT_AS_REAL, &problem);
    if (!model)
        return FAIL(error, ERROR_INVALID, "The model's JSON is damaged: %s, at line %d, column %d.",
                    problem.text, problem.line, problem.column);
    const char *version = json_string_value(json_object_get(json_object_get(model, "asset"), "version"));
    if (!version || !g_str_has_prefix(version, "2."))
        return FAIL(error, ERROR_INVALID, "The file is not a glTF 2 model: its asset.version is %.20s.",
                    version ? version : "missing");
    if (json_array_size(json_object_get(model, "meshes")) == 0)
        return FAIL(error, ERROR_INVALID, "The model has no meshes, so there is nothing to show.");
    return check_uris(model, error);
}

static size_t word_at(const char *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return le32toh(word);
}

static bool check_container(const char *bytes, size_t size, GError **error)
{
    if (size >= HEADER_BYTES && word_at(bytes + 4) != 2)
        return FAIL(error, ERROR_INVALID, "The model is glTF %zu. Export it as glTF 2.", word_at(bytes + 4));
    size_t end = size >= HEADER_BYTES ? word_at(bytes + 8) : 0, at = HEADER_BYTES;
    while (end <= size && at + CHUNK_HEADER_BYTES <= end) {
        size_t length = word_at(bytes + at);
        bool is_json = word_at(bytes + at + 4) == CHUNK_JSON;
        if (is_json != (at == HEADER_BYTES) || length > end - at - CHUNK_HEADER_BYTES)
            break;
        if (is_json && !check_document(bytes + at + CHUNK_HEADER_BYTES, length, error))
            return false;
        at += CHUNK_HEADER_BYTES + length;
    }
    return (at == end && at > HEADER_BYTES) ||
           FAIL(error, ERROR_INVALID, "The .glb file is damaged or incomplete.");
}

bool gltf_check(int input, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(input, false, error);
    if (!file)
        return false;
    const char *bytes = g_mapped_file_get_contents(file);
    size_t size = g_mapped_file_get_length(file);
    return size >= 4 && memcmp(bytes, "glTF", 4) == 0 ? check_container(bytes, size, error)
                                                      : check_document(bytes, size, error);
}
