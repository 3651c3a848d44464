/* Replies that are sent piece by piece, no faster than the caller reads them. */
#ifndef WEB_STREAM_H
#define WEB_STREAM_H

#include "web/call.h"

#define STREAM_UNKNOWN_SIZE SIZE_MAX

/* Send the headers. Returns false when that is all, as for HEAD. */
bool stream_begin(struct call *call, const char *type, size_t size);

/* Send one piece, which is not empty, and go on with `then` once the socket has taken it. */
void stream_send(struct call *call, const void *data, size_t size, call_step *then);

void stream_end(struct call *call);

/* A step that sends the file which the last query named as a `download`, or 202 if it is not ready. */
void stream_download(struct call *call);
bool stream_is_ready(const struct call *call);

#endif
