/* The cookies that hold a browser's session and the read-only links that it has opened. */
#ifndef WEB_COOKIE_H
#define WEB_COOKIE_H

#include "web/call.h"

enum {
    COOKIE_SECONDS = 30 * 24 * 3600
};

/* NULL if there is none. The caller frees it. */
char *cookie_session(const struct call *call);

/* NULL signs the browser out, and has it forget its links. */
void cookie_set_session(struct call *call, const char *session);

/* The links' tokens, newest first. The caller frees them. */
GStrv cookie_links(const struct call *call);

/* A browser remembers only its latest links. */
void cookie_add_link(struct call *call, const char *token);

#endif
