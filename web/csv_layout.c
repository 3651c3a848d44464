#include "web/csv_layout.h"

static const char *const plain_columns[COLUMN_DESIGNS] = {
    [COLUMN_WORKER] = "worker", [COLUMN_ANSWER] = "answer",      [COLUMN_POINTS] = "points",
    [COLUMN_START] = "start",   [COLUMN_ELAPSED] = "elapsed_ms", [COLUMN_COUNTED] = "counted",
};

char *layout_column_name(const struct parameters *parameters, size_t column)
{
    if (column < COLUMN_DESIGNS)
        return g_strdup(plain_columns[column]);
    size_t i = column - COLUMN_DESIGNS;
    return g_strconcat(i < parameters->count ? "left_" : "right_", parameters->at[i % parameters->count].name,
                       NULL);
}

char *layout_fold(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *folded = g_utf8_casefold(valid, -1);
    return g_strdelimit(g_strstrip(g_utf8_normalize(folded, -1, G_NORMALIZE_ALL)), " -", '_');
}

static bool names_a_side(const char *folded)
{
    return g_str_has_prefix(folded, "left_") || g_str_has_prefix(folded, "right_");
}

bool layout_is_header(char *const *cells, size_t count)
{
    size_t known = 0;
    for (size_t i = 0; i < count; i++) {
        g_autofree char *cell = layout_fold(cells[i]);
        known += names_a_side(cell) || g_str_equal(cell, "worker") || g_str_equal(cell, "answer");
    }
    return known >= 2;
}

/* The column that a header names. Two parameters may differ only in case, so an exact match comes first. */
static bool find_column(const GPtrArray *names, const GPtrArray *folded_names, const char *cell, int *column,
                        GError **error)
{
    g_autofree char *folded = layout_fold(cell);
    size_t alike = 0;
    *column = COLUMN_ABSENT;
    for (size_t i = 0; i < names->len; i++) {
        if (g_str_equal(names->pdata[i], cell)) {
            *column = i;
            return true;
        }
        if (g_str_equal(folded_names->pdata[i], folded)) {
            *column = i;
            alike++;
        }
    }
    if (alike > 1)
        return FAIL(error, ERROR_INVALID, "\"%.200s\" fits several parameters. Spell it as the study does.",
                    cell);
    if (alike == 0 && names_a_side(folded))
        return FAIL(error, ERROR_INVALID, "\"%.200s\" names no parameter of this study.", cell);
    return true;
}

bool layout_read(struct layout *layout, const struct parameters *parameters, char *const *cells, size_t count,
                 GError **error)
{
    size_t columns = COLUMN_DESIGNS + 2 * parameters->count;
    g_autoptr(GPtrArray) exact = g_ptr_array_new_full(columns, g_free);
    g_autoptr(GPtrArray) folded = g_ptr_array_new_full(columns, g_free);
    for (size_t column = 0; column < columns; column++) {
        g_ptr_array_add(exact, layout_column_name(parameters, column));
        g_ptr_array_add(folded, layout_fold(exact->pdata[column]));
        layout->place[column] = COLUMN_ABSENT;
    }
    char *const *names = (char **)exact->pdata;
    for (size_t i = 0; i < count; i++) {
        int column;
        if (!find_column(exact, folded, cells[i], &column, error))
            return false;
        if (column != COLUMN_ABSENT && layout->place[column] != COLUMN_ABSENT)
            return FAIL(error, ERROR_INVALID, "the header has the column \"%s\" twice.", names[column]);
        if (column != COLUMN_ABSENT)
            layout->place[column] = i;
    }
    /* A file of sliders alone needs no left and right. */
    bool has_sliders = layout->place[COLUMN_POINTS] != COLUMN_ABSENT;
    for (size_t column = 0; column < columns; column++) {
        bool needed =
            column <= COLUMN_ANSWER || (has_sliders ? column == COLUMN_START : column >= COLUMN_DESIGNS);
        if (needed && layout->place[column] == COLUMN_ABSENT)
            return FAIL(error, ERROR_INVALID, "the header lacks the column \"%s\".", names[column]);
    }
    return true;
}
