/* Who may call a route, and the secrets that prove it. */
#ifndef WEB_ACCESS_H
#define WEB_ACCESS_H

#include "web/call.h"

/* Check the key or the cookies against the route's level, if it has need of them. Then fill in call->caller
 * and go on with `then`, or fail the call. */
void access_check(struct call *call, call_step *then);

/* The Origin header, unless it names this service. May be NULL. */
const char *access_other_site(const struct call *call);

/* Fail the call unless its Origin header names this service. */
bool access_check_origin(struct call *call);

/* The hash of a secret, as the database holds it: of this one, of the request's API key, or of its session.
 * Null where there is none. */
struct db_argument access_pass_hash(const char *secret);
struct db_argument access_pass_key(const struct call *call);
struct db_argument access_pass_session(const struct call *call);

/* The hash of a new secret, whose text becomes call->state. */
struct db_argument access_pass_new_token(struct call *call);

/* The link that hands that secret to one of the pages. The caller frees it. */
char *access_new_link(const struct call *call, const char *page);

/* The `_caller` and the `_parent` of an SQL function. */
struct db_argument access_pass_caller(const struct call *call);
struct db_argument access_pass_parent(const struct call *call);

#endif
