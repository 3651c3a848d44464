/* Which column of an answers file holds what, found from its header row. */
#ifndef WEB_CSV_LAYOUT_H
#define WEB_CSV_LAYOUT_H

#include "common/error.h"
#include "common/parameters.h"

enum column {
    COLUMN_WORKER,
    COLUMN_ANSWER,
    COLUMN_POINTS,
    COLUMN_START,
    COLUMN_ELAPSED,
    COLUMN_COUNTED,
    COLUMN_DESIGNS, /* left_NAME for each parameter, then right_NAME */
};

enum {
    COLUMN_ABSENT = -1
};

struct layout {
    int place[COLUMN_DESIGNS + 2 * BO_MAX_PARAMETERS]; /* by enum column */
};

/* The header of a column, as the export writes it. The caller frees it. */
char *layout_column_name(const struct parameters *parameters, size_t column);

/* Whether these cells are a header, sound or not, rather than a title. */
bool layout_is_header(char *const *cells, size_t count);

/* Letter case, order and columns of no use to us make no difference. */
bool layout_read(struct layout *layout, const struct parameters *parameters, char *const *cells, size_t count,
                 GError **error);

/* Text with its letter case, composed accents and kind of space evened out. The caller frees it. */
char *layout_fold(const char *text);

#endif
