/* The first steps of a handler that works with a study's model. */
#ifndef WEB_MODELLED_H
#define WEB_MODELLED_H

#include "common/study.h"
#include "web/call.h"

/* Load the study with the model of the taste that the query string names, or else of the one that it aims at.
 */
void modelled_load(struct call *call, call_step *then);

/* The study that the last query loaded. With NULL, the call has been dealt with. */
struct study *modelled_take(struct call *call);

/* Answer 202, and have the models that this version can't read made again. */
void modelled_refit(struct call *call);

#endif
