#include "db/batch.h"

Batch batch_new(void)
{
    return (Batch){json_array(), g_array_new(false, false, sizeof(double))};
}

void batch_clear(Batch *batch)
{
    json_decref(batch->items);
    g_array_unref(batch->points);
}

void batch_add(Batch *batch, json_t *item, const double *numbers, size_t count)
{
    json_object_set_new(item, "first", json_integer(batch->points->len + 1));
    g_array_append_vals(batch->points, numbers, count);
    json_object_set_new(item, "last", json_integer(batch->points->len));
    json_array_append_new(batch->items, item);
}
