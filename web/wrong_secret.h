/* The rate limit on unknown keys, sessions, links, join tokens and sittings. */
#ifndef WEB_WRONG_SECRET_H
#define WEB_WRONG_SECRET_H

#include "web/call.h"

/* If the database has just refused the call's secret, suspend the call while that is counted. Past the limit,
 * its error becomes a 429. Only a secret that has proved wrong is counted, so a valid one never meets the
 * limit. */
void wrong_secret_count(struct call *call);

#endif
