/* A body with a JSON object on each line, read one at a time in bounded memory. */
#ifndef WEB_JSON_LINES_H
#define WEB_JSON_LINES_H

#include "web/call.h"

/* It begins as zeros. */
struct json_lines {
    size_t number; /* of the line that was read last, from 1 */
    size_t bytes;  /* up to that line's end */
    size_t at, size;
    char block[64 << 10];
};

/* The next object, passing over blank lines. NULL at the body's end, or after failing the call. */
json_t *json_lines_next(struct json_lines *lines, struct call *call);

#endif
