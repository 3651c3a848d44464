/* One request on its way through the service, as a chain of steps. A step ends by replying, by failing, or by
 * naming the step that follows a query. */
#ifndef WEB_CALL_H
#define WEB_CALL_H

#include "common/error.h"
#include "db/rows.h"
#include "web/kore.h"

struct call;
typedef void call_step(struct call *call);

/* Known on routes that need a key, a session or a read-only link. */
struct caller {
    int64_t member; /* 0 for a read-only link or a key for metrics */
    int64_t key;    /* the API key that was sent, or that opened the session; 0 if none */
    bool is_owner;
    bool manages; /* the route's study. Whoever doesn't must not see workers' ids, codes or money */
};

struct call {
    struct http_request *request;
    const struct route *route;
    struct caller caller;
    int64_t ids[2];   /* the numbers in the path */
    json_t *body;     /* of a route that takes JSON */
    PGresult *result; /* of the last query, which succeeded unless there is an error */
    GError *error;    /* a step that sets it, and returns, has failed */
    void *state;      /* the handler's own, freed with free_state */
    GDestroyNotify free_state;

    uint64_t began; /* Kore's milliseconds */
    call_step *next, *after_access;
    struct pool_request *query;
    bool suspended, replied, body_skipped, close_after_stream;
};

/* Route a request whose headers have arrived, and begin to check its caller. */
void call_open(struct http_request *request);

/* Kore's handler for every request. */
int call_handle(struct http_request *request);

/* Take the query and run it. If it fails, so does the call. */
void call_query(struct call *call, struct db_query *query, call_step *then);

/* Stop here until call_resume, which goes on with `then`. */
void call_suspend(struct call *call, call_step *then);
void call_resume(struct call *call);

/* Give the call state of its own, in place of any that it had. */
void call_keep(struct call *call, void *state, GDestroyNotify free_state);

/* A request header, or NULL. web/headers.c lists the ones that are kept. */
const char *call_header(const struct call *call, const char *name);

/* An argument of the query string, or NULL. The caller frees it. */
char *call_argument(const struct call *call, const char *name);

/* Read the next part of the body. Returns its size, 0 at the end, or -1 after failing the call. */
ssize_t call_read(struct call *call, void *buffer, size_t room);

#endif
