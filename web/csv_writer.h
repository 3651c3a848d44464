/* Writing cells that a spreadsheet takes for text. */
#ifndef WEB_CSV_WRITER_H
#define WEB_CSV_WRITER_H

#include <glib.h>

/* A spreadsheet runs a cell that begins with one of these as a formula, unless an apostrophe comes first. The
 * apostrophe is among them so that the import can always take one off again. */
#define CSV_FORMULA_STARTS "=+-@\t\r\n'"

void csv_append_text(GString *csv, const char *text);

#endif
