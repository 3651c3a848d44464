/* Text in a request for a study that must come through a URL or a CSV file unchanged. */
#include "web/spec.h"

#include "common/json.h"
#include "common/limits.h"

const char *spec_read_word(struct fields given, const char *key, const char *fallback)
{
    const char *word = field_text(given, key, fallback, LIMIT_NAME);
    if (word && !g_regex_match_simple("^[A-Za-z0-9_-]+$", word, G_REGEX_DOLLAR_ENDONLY, 0))
        field_refuse(given, key, "must be made of letters, digits, - and _");
    return word;
}

void spec_expect_plain(struct fields given, const char *key, const char *text)
{
    bool plain = *text && *text != ' ' && !g_str_has_suffix(text, " ");
    for (const char *c = text; *c; c++)
        plain &= !g_ascii_iscntrl(*c);
    if (!plain)
        field_refuse(given, key, "must not hold control characters, or begin or end with a space");
}

json_t *spec_read_choices(struct fields given, const json_t *usual, size_t most)
{
    const json_t *listed = field_any(given, "choices") ? field_array(given, "choices", most) : usual;
    json_t *choices = json_array();
    for (size_t i = 0; i < json_array_size(listed) && !*given.error; i++) {
        json_t *choice = json_array_get(listed, i);
        const char *text = json_string_value(choice);
        if (!text || !*text || g_utf8_strlen(text, -1) > LIMIT_NAME)
            field_refuse(given, "choices", "entry %zu must be text of 1 to %d characters", i + 1, LIMIT_NAME);
        else if (json_index_of(choices, choice) < i)
            field_refuse(given, "choices", "\"%s\" is there twice", text);
        else if (usual && json_index_of(usual, choice) == json_array_size(usual))
            field_refuse(given, "choices", "this subject offers no \"%s\"", text);
        else
            spec_expect_plain(given, "choices", text);
        if (!*given.error)
            json_array_append(choices, choice);
    }
    if (json_array_size(choices) < 2)
        field_refuse(given, "choices", "at least two are needed");
    return choices;
}
