/* Reading a large study's answers takes longer than fitting one more of them. So a lane keeps those that it
 * read last, and reads only what has come since. */
#ifndef MICROTASKS_KEPT_H
#define MICROTASKS_KEPT_H

#include "microtasks/load.h"

/* As load_answers, but the lane owns the result, which lasts until the next call of either function. */
const struct bo_answers *kept_answers(PGconn *db, int64_t id, const struct study *study, size_t *workers,
                                      GError **error);

/* Free what has not been asked for lately. */
void kept_expire(void);

#endif
