/* The share of a crowd that prefers one design to another. The model of a divided crowd follows its majority,
 * so there the share is added up from its groups or segments. */
#ifndef WEB_SHARES_H
#define WEB_SHARES_H

#include "web/modelled.h"

/* As modelled_load, and keep the crowd's parts as the call's state. */
void shares_load(struct call *call, call_step *then);

bool shares_are_divided(const struct call *call);

/* Write an interval for each of `count` designs. With false, the call has been dealt with. */
bool shares_add_up(struct call *call, const double *designs, size_t count, const double *against,
                   struct bo_interval *intervals);

#endif
