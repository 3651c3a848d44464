#include "web/csv_reader.h"

#include <csv.h>

#include "common/limits.h"
#include "web/csv_row.h"

enum {
    MOST_CELLS = 20000,
    LONGEST_ROW = 1 << 20,
    MOST_TITLE_ROWS = 100
};

struct csv_reader {
    const struct parameters *parameters;
    struct csv_parser parser;
    char separator; /* 0 until the first block */
    struct layout layout;
    size_t header_cells; /* 0 until the header */
    GPtrArray *cells;    /* of the row in hand */
    size_t row_bytes, line, lines_in_row, answers;
    bool after_return;
    Batch *batch; /* NULL while only looking for the header */
    GError *error;
};

static void on_cell(void *data, size_t size, void *context)
{
    struct csv_reader *reader = context;
    const char *text = size ? data : "";
    reader->row_bytes += size;
    if (reader->error)
        return;
    if (reader->cells->len >= MOST_CELLS || reader->row_bytes > LONGEST_ROW)
        error_set(&reader->error, ERROR_INVALID, "line %zu: the row is too long.", reader->line);
    else if (memchr(text, '\0', size))
        error_set(&reader->error, ERROR_INVALID,
                  "line %zu: this is not UTF-8 text. Save the file as CSV UTF-8.", reader->line);
    for (size_t i = 0; i < size; i++)
        reader->lines_in_row += text[i] == '\n';
    g_ptr_array_add(reader->cells, g_strstrip(g_strndup(text, size)));
}

static void read_header(struct csv_reader *reader, char *const *cells, size_t count)
{
    reader->header_cells = count;
    if (reader->batch && !layout_read(&reader->layout, reader->parameters, cells, count, &reader->error))
        g_prefix_error(&reader->error, "line %zu: ", reader->line);
}

static void read_row(struct csv_reader *reader, char *const *cells, size_t count)
{
    if (reader->header_cells == 0) {
        if (reader->line <= MOST_TITLE_ROWS && layout_is_header(cells, count))
            read_header(reader, cells, count);
        return;
    }
    if (!reader->batch)
        return;
    struct row row = {reader->parameters, &reader->layout, reader->separator, cells, count,
                      reader->line,       &reader->error};
    if (count > reader->header_cells)
        error_set(&reader->error, ERROR_INVALID,
                  "line %zu, column %zu: the row has %zu cells and the header %zu.", reader->line,
                  reader->header_cells + 1, count, reader->header_cells);
    else if (row_read(&row, reader->batch) && ++reader->answers > LIMIT_ANSWERS)
        error_set(&reader->error, ERROR_INVALID, "line %zu: the limit is %d answers.", reader->line,
                  LIMIT_ANSWERS);
    /* Files that were joined end to end bring their headers along. */
    if (reader->error && layout_is_header(cells, count)) {
        g_clear_error(&reader->error);
        read_header(reader, cells, count);
    }
}

static void on_row(int ending, void *context)
{
    struct csv_reader *reader = context;
    char *const *cells = (char **)reader->cells->pdata;
    size_t count = reader->cells->len;
    bool ends_a_line = ending == '\r' || count > 0 || !reader->after_return;
    while (count > 0 && !*cells[count - 1])
        count--;
    if (count > 0 && !reader->error)
        read_row(reader, cells, count);
    reader->line += reader->lines_in_row + ends_a_line;
    reader->after_return = ending == '\r';
    reader->lines_in_row = reader->row_bytes = 0;
    g_ptr_array_set_size(reader->cells, 0);
}

static int is_space(unsigned char c)
{
    return c == ' ';
}

struct csv_reader *csv_reader_new(const struct parameters *parameters)
{
    struct csv_reader *reader = g_new0(struct csv_reader, 1);
    reader->parameters = parameters;
    reader->cells = g_ptr_array_new_with_free_func(g_free);
    reader->line = 1;
    csv_init(&reader->parser, CSV_REPALL_NL);
    csv_set_space_func(&reader->parser, is_space);
    csv_set_blk_size(&reader->parser, 16 << 10);
    return reader;
}

void csv_reader_free(struct csv_reader *reader)
{
    if (!reader)
        return;
    csv_free(&reader->parser);
    g_ptr_array_unref(reader->cells);
    g_clear_error(&reader->error);
    g_free(reader);
}

/* The separator with which the block has a header, or 0. */
static char find_separator(const char *block, size_t size)
{
    enum {
        STEP = 1024
    };
    for (const char *separator = ",;\t|"; *separator; separator++) {
        struct csv_reader *probe = csv_reader_new(NULL);
        csv_set_delim(&probe->parser, *separator);
        for (size_t at = 0; at < size && !probe->header_cells && probe->line <= MOST_TITLE_ROWS; at += STEP)
            csv_parse(&probe->parser, block + at, MIN(STEP, size - at), on_cell, on_row, probe);
        csv_fini(&probe->parser, on_cell, on_row, probe);
        bool found = probe->header_cells > 0;
        csv_reader_free(probe);
        if (found)
            return *separator;
    }
    return 0;
}

static bool begin(struct csv_reader *reader, const char *block, size_t size, GError **error)
{
    reader->separator = find_separator(block, size);
    csv_set_delim(&reader->parser, reader->separator);
    if (reader->separator)
        return true;
    if (size > 0 && memchr(block, '\0', size))
        return FAIL(error, ERROR_INVALID, "line 1: this is not UTF-8 text. Save the file as CSV UTF-8.");
    const char *name = reader->parameters->at[0].name;
    return FAIL(error, ERROR_INVALID,
                "line 1: the file has no header row, such as worker,left_%s,…,right_%s,…,answer.", name,
                name);
}

bool csv_reader_feed(struct csv_reader *reader, const char *block, size_t size, Batch *batch, GError **error)
{
    static const char byte_order_mark[] = {'\xEF', '\xBB', '\xBF'};
    bool at_end = size == 0;
    if (!reader->separator) {
        if (size >= sizeof byte_order_mark && memcmp(block, byte_order_mark, sizeof byte_order_mark) == 0) {
            block += sizeof byte_order_mark;
            size -= sizeof byte_order_mark;
        }
        if (!begin(reader, block, size, error))
            return false;
    }
    reader->batch = batch;
    if (at_end)
        csv_fini(&reader->parser, on_cell, on_row, reader);
    else
        csv_parse(&reader->parser, block, size, on_cell, on_row, reader);

    if (reader->error) {
        g_propagate_error(error, g_steal_pointer(&reader->error));
        return false;
    }
    if (csv_get_buffer_size(&reader->parser) > LONGEST_ROW)
        return FAIL(error, ERROR_INVALID, "line %zu: a cell has no end. Is a closing quote missing?",
                    reader->line);
    return !at_end || reader->answers > 0 ||
           FAIL(error, ERROR_INVALID, "line %zu: the file has a header but no answers.", reader->line);
}
