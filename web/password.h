/* Argon2id, by libsodium, off the event loop. One password is hashed at a time, so that strangers can take no
 * more than 64 MiB and one core, at a low priority. */
#ifndef WEB_PASSWORD_H
#define WEB_PASSWORD_H

#include "web/call.h"

/* If there is a `guess`, hold it against the hash `stored`, which may be NULL and then takes as long to fail.
 * Unless that fails, hash `chosen`, if there is one. Then go on with `then`. Uses call->state, and fails with
 * 429 if too many are waiting. */
void password_work(struct call *call, const char *guess, const char *stored, const char *chosen,
                   call_step *then);

/* For `then`. */
bool password_matched(const struct call *call);
const char *password_new_hash(const struct call *call);

#endif
