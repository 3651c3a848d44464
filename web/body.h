/* A request's body as JSON, which is measured on its way to the parser: parsed, it can take a hundred times
 * its size. */
#ifndef WEB_BODY_H
#define WEB_BODY_H

#include "web/call.h"

/* Sets call->body to an object, or fails the call. */
bool body_read_json(struct call *call);

#endif
