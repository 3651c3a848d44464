/* What /metrics counts in this process. */
#ifndef WEB_METRICS_H
#define WEB_METRICS_H

#include <stdint.h>

/* Note a reply whose headers leave this long after its request's came. */
void metrics_count(int status, uint64_t ms);

#endif
