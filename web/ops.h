/* The first steps of the routes for operating the service, grouped by the file that holds them. */
#ifndef WEB_OPS_H
#define WEB_OPS_H

#include "web/call.h"

call_step service_ready;

call_step metrics_send;

/* Note a reply whose headers leave this long after its request's came. */
void metrics_count(int status, uint64_t ms);

call_step archive_export;
call_step archive_import;
call_step worker_erase;

#endif
