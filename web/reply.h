/* Ways to answer a call. Each sends the headers that keep browsers from misusing a reply. */
#ifndef WEB_REPLY_H
#define WEB_REPLY_H

#include "web/call.h"

/* With NULL `data`, only the headers are sent, for a body of `size` bytes. `type` may be NULL. */
void reply_bytes(struct call *call, int status, const char *type, const void *data, size_t size);

/* Takes `json`. */
void reply_json(struct call *call, int status, json_t *json);

/* Steps that answer with the JSON which the last query returned, as 200 or 201 (or 202 for null), or with an
 * empty 204. */
void reply_result(struct call *call);
void reply_created(struct call *call);
void reply_nothing(struct call *call);

/* As reply_created, with one more member: a secret that the database has only the hash of. */
void reply_created_with(struct call *call, const char *key, const char *secret);

/* Let another site's page go on to make its request. */
void reply_preflight(struct call *call);

/* 202: ask again. */
void reply_pending(struct call *call);

/* call->error, as an RFC 9457 problem document. */
void reply_problem(struct call *call);

/* Have the browser save the reply as a file named after a study. */
void reply_as_attachment(struct call *call, const char *study_name, bool simulated, const char *ending);

#endif
