/* The limits that docs/limits.md states. bo/bo.h has those of the model. */
#ifndef COMMON_LIMITS_H
#define COMMON_LIMITS_H

enum {
    LIMIT_ANSWERS = 1000000,       /* of one study */
    LIMIT_UPLOAD_BYTES = 1 << 30,  /* a photo, or a CSV file */
    LIMIT_MODEL_BYTES = 100 << 20, /* every worker downloads it */
    LIMIT_JSON_BYTES = 16 << 20,
    LIMIT_WORKER_BYTES = 64 << 10, /* any body from a caller who is not signed in */
    LIMIT_JSON_DEPTH = 64,
    LIMIT_JSON_VALUES = 1100000, /* the largest `predict` has a million */
    LIMIT_JSON_CONTAINERS = 100000,
    LIMIT_HEADER_MS = 10000,
    LIMIT_INCOMING_BYTES = 96 << 20,  /* of all the requests of callers who are not signed in ... */
    LIMIT_OUTGOING_BYTES = 512 << 20, /* ... and of the replies that they have yet to read */
    LIMIT_MEGAPIXELS = 160,
    LIMIT_TRACE_POINTS = 2000,
    LIMIT_QUESTIONS = 5, /* to workers about themselves */
    LIMIT_SEGMENTS = 12, /* the choices of one */
    LIMIT_OWN_ANSWERS = 200,
    LIMIT_NAME = 200, /* characters */
    CHUNK_BYTES = 512 << 10,
};

#endif
