/* Keeps callers who are not signed in from holding every connection, or much memory or disk. When either runs
 * short, the connections whose last request is oldest are closed, so a newcomer always finds room. */
#ifndef WEB_CONNECTIONS_H
#define WEB_CONNECTIONS_H

#include <stdbool.h>

#include "web/kore.h"

/* What is kept beside each connection. */
struct peer {
    size_t held;            /* bytes of its present request */
    bool is_paused;         /* its body is not being read */
    bool is_uploading;      /* it has been let in to send a file, as only a designer is */
    bool is_members;        /* the reply is to a member, and may take longer to leave than their call lasts */
    uint64_t discard_until; /* 0 unless what it sends is thrown away */
};

static inline struct peer *peer_of(const struct connection *connection)
{
    return connection->hdlr_extra;
}

/* The connection's latest request, and its call. Either may be NULL. */
struct http_request *connections_request(const struct connection *connection);
struct call *connections_call(const struct connection *connection);

void connections_start(void);
void connections_admit(struct connection *connection);

/* The first bytes of a request have come. */
void connections_renew(struct connection *connection);

/* The request is about to take `bytes` more. Returns false if there is no room for them. */
bool connections_hold(struct connection *connection, size_t bytes);

#endif
