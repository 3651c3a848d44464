/* Who may call a route, and the cookie of a signed-in browser. */
#ifndef WEB_ACCESS_H
#define WEB_ACCESS_H

#include "web/call.h"

/* For an owner's route, check the key or the cookie, and go on with `then` or fail the call. */
void access_check(struct call *call, call_step *then);

/* The Origin header, unless it names this service. May be NULL. */
const char *access_other_site(const struct call *call);

/* Fail the call unless its Origin header names this service. */
bool access_check_origin(struct call *call);

/* The session in the request's cookie, or NULL. The caller frees it. */
char *access_session(const struct call *call);

void access_set_session(struct call *call, const char *session, int seconds);

/* The hash of a secret, as the database holds it. */
struct db_argument access_pass_hash(const char *secret);

#endif
