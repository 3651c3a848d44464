/* One HTTP request, through libcurl. */
#ifndef COMMON_FETCH_H
#define COMMON_FETCH_H

#include <jansson.h>

#include "common/error.h"

struct fetch {
    const char *method, *url;
    const char *header; /* one more, such as a key; may be NULL */
    const json_t *body; /* may be NULL */
    int timeout_ms;
    const char *bytes; /* a body that is not JSON */
    size_t size;
    FILE *sink; /* takes a reply of status 200 in place of Fetched's text; may be NULL */
    void (*progress)(int64_t done, int64_t total); /* may be NULL */
};

typedef struct {
    long status;
    GString *text;
    int retry_after_ms; /* 0 unless the reply says */
} Fetched;

void fetched_clear(Fetched *fetched);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fetched, fetched_clear)

/* Succeeds with a reply of any status. Fails with ERROR_UNAVAILABLE if nothing was sent, and with
 * ERROR_UNCLEAR if the request may have been carried out. It is never sent twice, and redirects are not
 * followed. */
bool fetch(const struct fetch *request, Fetched *fetched, GError **error);

#endif
