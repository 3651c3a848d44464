/* Where a request comes from, as the rate limits count it. */
#ifndef WEB_ADDRESS_H
#define WEB_ADDRESS_H

#include "web/call.h"

/* An IPv4 address, or the /64 of an IPv6 one, since one subscriber has all of that. X-Forwarded-For counts
 * only as far back as the addresses and networks in CROWDTUNE_TRUSTED_PROXY vouch for it. The caller frees
 * it. */
char *address_of(const struct call *call);

struct db_argument address_pass(const struct call *call);

#endif
