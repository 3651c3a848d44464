/* Running the designer's command for one design, and the cache of what it drew. */
#ifndef CLI_CLIENT_FRAME_H
#define CLI_CLIENT_FRAME_H

#include <sys/types.h>

#include "cli/client/api.h"

struct renderer {
    char **command;     /* with {NAME}, {design} and {out} to fill in */
    const char *ending; /* of {out} */
    char *cache;        /* a folder */
    int timeout;        /* in seconds */
};

struct frame {
    json_t *wanted; /* {id, design}; NULL in a free slot */
    char *path;     /* of the picture, in the cache */
    pid_t pid;      /* 0 unless the command runs */
    int64_t deadline;
    char *problem;
};

/* Check that the command exists and uses every parameter. */
bool renderer_check(char **command, const json_t *parameters, GError **error);

/* Make the cache for this command and study. Changing the command, or a file that it names, begins a new one.
 */
bool renderer_open_cache(struct renderer *renderer, const json_t *study, GError **error);
void renderer_empty_cache(const struct renderer *renderer);

/* Start the command, unless the picture is cached. */
void frame_begin(struct frame *frame, const struct renderer *renderer, json_t *wanted);

/* Whether the frame has its picture or a problem. Does not wait. */
bool frame_has_ended(struct frame *frame, const struct renderer *renderer);

/* Free the slot, and stop the command if it runs. */
void frame_clear(struct frame *frame);

#endif
