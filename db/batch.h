/* Many tasks or answers as two arguments of one SQL function: a JSON array, and one array of all their
 * points. */
#ifndef DB_BATCH_H
#define DB_BATCH_H

#include "db/rows.h"

typedef struct {
    json_t *items;
    GArray *points;
} Batch;

Batch batch_new(void);
void batch_clear(Batch *batch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Batch, batch_clear)

/* Take `item`, and give it the `first` and `last` index of its numbers. */
void batch_add(Batch *batch, json_t *item, const double *numbers, size_t count);

#define BATCH_ARGUMENTS(batch)                                                                               \
    db_pass_json((batch)->items), db_pass_doubles((const double *)(batch)->points->data, (batch)->points->len)

#endif
