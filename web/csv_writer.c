#include "web/csv_writer.h"

#include <csv.h>

void csv_append_text(GString *csv, const char *text)
{
    g_autofree char *inert = g_strconcat(*text && strchr(CSV_FORMULA_STARTS, *text) ? "'" : "", text, NULL);
    /* Quoting semicolons and tabs too keeps a cell whole in a spreadsheet that splits on them. */
    if (!strpbrk(inert, ",;\t\"\r\n ")) {
        g_string_append(csv, inert);
        return;
    }
    size_t at = csv->len, size = csv_write(NULL, 0, inert, strlen(inert));
    g_string_set_size(csv, at + size);
    csv_write(csv->str + at, size, inert, strlen(inert));
}
