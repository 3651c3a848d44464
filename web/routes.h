/* The table of every route. A test holds web/openapi.json against it. */
#ifndef WEB_ROUTES_H
#define WEB_ROUTES_H

#include "web/call.h"

/* The order matters: a read-only link is heard from ACCESS_ASSET to ACCESS_SPEND. */
enum access {
    ACCESS_PAGE,   /* anyone; the same bytes for all */
    ACCESS_ANYONE, /* anyone; the body may hold a secret, which its SQL function checks */
    ACCESS_WORKER, /* the same, and other sites' pages may call it */

    /* The rest need an API key or a signed-in browser, and the owner passes them all. */
    ACCESS_MEMBER,  /* any designer; the handler keeps to what is theirs */
    ACCESS_ASSET,   /* whoever uploaded the asset {id}, or may view a study that uses it */
    ACCESS_VIEW,    /* whoever the study {id} is shared with, also by a read-only link */
    ACCESS_MANAGE,  /* the author of the study {id}, or a colleague whom it is shared with to manage */
    ACCESS_SPEND,   /* the same, with the right to spend if the study is paid */
    ACCESS_METRICS, /* a key for metrics */
    ACCESS_OWNER,   /* nobody else */
};

/* From BODY_FILE on, it is an upload. */
enum body {
    BODY_NONE,
    BODY_JSON, /* an object, parsed before the handler runs */
    BODY_DATA, /* bytes, no more than JSON may have */
    BODY_FILE,
    BODY_ARCHIVE, /* a file of any size that there is room for, since any study can be exported */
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

/* Fails with 413 if the route takes no body of this size. */
bool routes_admit_body(const struct route *route, size_t size, GError **error);

#endif
