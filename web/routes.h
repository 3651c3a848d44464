/* The table of every route. A test holds web/openapi.json against it. */
#ifndef WEB_ROUTES_H
#define WEB_ROUTES_H

#include "web/call.h"

enum access {
    ACCESS_PAGE,   /* anyone; the same bytes for all */
    ACCESS_ANYONE, /* anyone; the body may hold a secret, which its SQL function checks */
    ACCESS_WORKER, /* the same, and other sites' pages may call it */
    ACCESS_OWNER,  /* the API key, or a signed-in browser */
};

enum body {
    BODY_NONE,
    BODY_JSON, /* an object, parsed before the handler runs */
    BODY_FILE,
};

struct route {
    int method;
    const char *path; /* {name} matches a number, and a final * the rest */
    enum access access;
    enum body body;
    call_step *handler;
    const char *argument; /* for a handler that serves several routes */
};

/* Write the path's numbers to `ids`. Returns NULL, with 404 or 405, if no route matches. */
const struct route *routes_find(struct http_request *request, int64_t ids[2], GError **error);

size_t routes_body_limit(const struct route *route);

#endif
