#include "web/headers.h"

#include <stdbool.h>

static const char *const kept_headers[] = {
    "accept-encoding:", "authorization:",     "connection:",    "content-length:",
    "cookie:",          "x-forwarded-for:",   "expect:",        "host:",
    "origin:",          "transfer-encoding:", "if-none-match:",
};

static bool is_header(const char *line, const char *name)
{
    return g_ascii_strncasecmp(line, name, strlen(name)) == 0;
}

static bool is_kept(const char *line)
{
    for (size_t i = 0; i < G_N_ELEMENTS(kept_headers); i++)
        if (is_header(line, kept_headers[i]))
            return line[strlen(kept_headers[i])] != '\0';
    return false;
}

GString *headers_tidy(const char *head, size_t size)
{
    g_autofree char *text = g_strndup(head, size);
    g_auto(GStrv) lines = g_strsplit(text, "\r\n", -1);
    GString *tidy = g_string_new(NULL);
    bool has_length = false;
    for (char **line = lines; *line; line++) {
        if (line != lines && !is_kept(g_strchomp(*line)))
            continue;
        has_length |= is_header(*line, "content-length:") || is_header(*line, "transfer-encoding:");
        for (const char *c = *line; *c; c++)
            g_string_append_c(tidy, g_ascii_isprint(*c) ? *c : '_');
        g_string_append(tidy, "\r\n");
    }
    /* Kore answers a POST without a length, such as `curl -X POST`, with 411. */
    g_string_append(tidy, has_length ? "\r\n" : "content-length: 0\r\n\r\n");
    return tidy;
}
