#include "common/error.h"

#include <stdio.h>

void error_set(GError **error, int code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    /* Messages quote input, which need not be UTF-8. */
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    g_set_error_literal(error, g_quark_from_static_string("crowdtune"), code, valid);
}

char *text_plain(const char *text)
{
    char *plain = g_utf8_make_valid(text, -1);
    for (char *c = plain; *c; c = g_utf8_next_char(c))
        if (g_unichar_iscntrl(g_utf8_get_char(c)))
            memset(c, ' ', g_utf8_next_char(c) - c);
    return plain;
}

void log_line(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *plain = text_plain(message);
    fprintf(stderr, "%s: %s\n", g_get_prgname(), g_strchomp(plain));
}
