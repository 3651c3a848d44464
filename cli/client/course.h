/* A study's course from the command line: creating it, starting it, following it, and saving its result. Each
 * that returns a study returns NULL on failure. */
#ifndef CLI_CLIENT_COURSE_H
#define CLI_CLIENT_COURSE_H

#include "cli/client/api.h"

/* The study that an operand names. */
json_t *course_find(const struct invocation *in, const char *operand, GError **error);

/* The JSON object in a file, or on standard input for "-". */
json_t *course_read_spec(const char *file, GError **error);

/* Upload a file, and wait until it has proved usable. Returns {id, kind}. */
json_t *course_upload(const struct invocation *in, const char *file, GError **error);

/* Start a draft or, with `more` above 0, extend a study. For a paid crowd it shows the quote, and asks. */
json_t *course_start(const struct invocation *in, const json_t *study, int more, GError **error);

/* Say where the study can be watched and answered. */
bool course_invite(const struct invocation *in, const json_t *study, GError **error);

/* Show progress, and any problem, where they differ from those of `before`, which may be NULL. */
void course_report(const struct invocation *in, const json_t *study, const json_t *before);

/* Report until the study has finished and its model has caught up. */
json_t *course_watch(const struct invocation *in, const json_t *study, GError **error);

/* The API's format for a file's name, or NULL. */
const char *course_format(const char *file, GError **error);

bool course_save_result(const struct invocation *in, const json_t *study, GError **error);

#endif
