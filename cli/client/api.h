/* The command line as a client of the HTTP API. Paths are under /api/v1. A refusal becomes an error with its
 * status and detail, and a 202 is waited out. */
#ifndef CLI_CLIENT_API_H
#define CLI_CLIENT_API_H

#include "cli/commands.h"
#include "common/json.h"

/* Each returns the reply's JSON (its null for an empty one), or NULL on failure. api_call takes `body`, which
 * may be NULL. */
json_t *api_call(const struct invocation *in, GError **error, const char *method, json_t *body,
                 const char *path, ...) G_GNUC_PRINTF(5, 6);
json_t *api_upload(const struct invocation *in, GError **error, const char *file, const char *path, ...)
    G_GNUC_PRINTF(4, 5);

/* `file` appears only once it is whole. NULL stands for standard output. */
bool api_download(const struct invocation *in, GError **error, const char *file, const char *path, ...)
    G_GNUC_PRINTF(4, 5);

/* For commands that run long: whether this failure is the service being away, and not for too long yet. If so
 * it is cleared, after a pause. *since is 0 at first, and the caller zeroes it after each success. */
bool api_may_return(GError **error, int64_t *since);

/* The id in an operand, or NULL if it is none. */
const char *api_study_id(const char *operand, GError **error);

#endif
