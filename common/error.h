/* Errors are GErrors whose code is the HTTP status that describes them, and whose message is for people. */
#ifndef COMMON_ERROR_H
#define COMMON_ERROR_H

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>

#include <glib.h>

enum {
    ERROR_MALFORMED = 400,
    ERROR_NOT_FOUND = 404,
    ERROR_TOO_LARGE = 413,
    ERROR_INVALID = 422,
    ERROR_TOO_MANY = 429,
    ERROR_INTERNAL = 500,
    ERROR_UNAVAILABLE = 503,
    ERROR_UNCLEAR = 504, /* a request of ours may or may not have been carried out */
};

void error_set(GError **error, int code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Set *error and yield false, as in `return FAIL(error, ERROR_INVALID, "name: is missing.")`. */
#define FAIL(error, code, ...) (error_set(error, code, __VA_ARGS__), false)

/* Fail with "could not ACTION OBJECT: " and the text of errno. */
#define FAIL_ERRNO(error, action, object)                                                                    \
    FAIL(error, ERROR_INTERNAL, "could not %s %s: %s", action, object, g_strerror(errno))

/* Text for a terminal or a log: valid UTF-8, with a space for each control character. The caller frees it. */
char *text_plain(const char *text);

/* Write one line to standard error, after the program's name. */
void log_line(const char *format, ...) G_GNUC_PRINTF(1, 2);

#endif
