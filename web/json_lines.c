#include "web/json_lines.h"

enum {
    LONGEST_LINE = 4 << 20
};

/* Append the next line that is not blank. Blank ones count towards its length. False at the end, or on
 * failure. */
static bool read_line(struct json_lines *lines, struct call *call, GString *line)
{
    lines->number++;
    for (size_t length = 0; length <= LONGEST_LINE; length++) {
        if (lines->at == lines->size) {
            ssize_t size = call_read(call, lines->block, sizeof lines->block);
            if (size <= 0)
                return size == 0 && line->len > 0;
            lines->at = 0;
            lines->size = size;
        }
        char byte = lines->block[lines->at++];
        lines->bytes++;
        if (byte == '\n' && line->len > 0)
            return true;
        lines->number += byte == '\n';
        if (line->len > 0 || !g_ascii_isspace(byte))
            g_string_append_c(line, byte);
    }
    return FAIL(&call->error, ERROR_INVALID, "it is longer than the limit of %d MiB.", LONGEST_LINE >> 20);
}

json_t *json_lines_next(struct json_lines *lines, struct call *call)
{
    static const char order_mark[] = "\xEF\xBB\xBF";
    g_autoptr(GString) line = g_string_new(NULL);
    if (!read_line(lines, call, line))
        return NULL;
    size_t skip = g_str_has_prefix(line->str, order_mark) ? strlen(order_mark) : 0;
    json_error_t problem;
    json_auto_t *object = json_loadb(line->str + skip, line->len - skip,
                                     JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &problem);
    if (json_is_object(object))
        return json_incref(object);
    error_set(&call->error, ERROR_INVALID, "it is cut short, or is not a JSON object.");
    return NULL;
}
