/* One row of an answers file, checked and turned into an answer. */
#ifndef WEB_CSV_ROW_H
#define WEB_CSV_ROW_H

#include "db/batch.h"
#include "web/csv_layout.h"

struct row {
    const struct parameters *parameters;
    const struct layout *layout;
    char separator;
    char *const *cells;
    size_t count, line;
    GError **error;
};

/* Add the row's answer to the batch, as stage_import wants it. An error names the line and the column. */
bool row_read(const struct row *row, Batch *batch);

#endif
