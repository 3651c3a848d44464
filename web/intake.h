/* Between the socket and Kore's parser. Kore takes in a whole body before any handler runs, so this is where
 * a request is routed, and can be refused, as soon as its headers are in. */
#ifndef WEB_INTAKE_H
#define WEB_INTAKE_H

#include "web/kore.h"

/* Kore's callback for each new connection. */
void intake_connect(struct connection *connection);

/* The caller may send their body: tell one who waits to hear so. */
void intake_accept_body(struct http_request *request);

/* Hand the request to its handler now, and discard the rest of its body as it comes. Closing instead would
 * reset the connection, and the caller would never read why. */
void intake_skip_body(struct http_request *request);

#endif
