/* Reads a file of answers a block at a time: finds its separator and header, and passes over titles and empty
 * rows. */
#ifndef WEB_CSV_READER_H
#define WEB_CSV_READER_H

#include "common/parameters.h"
#include "db/batch.h"

struct csv_reader;

/* Borrows `parameters`. */
struct csv_reader *csv_reader_new(const struct parameters *parameters);
void csv_reader_free(struct csv_reader *reader);

/* Add the answers that this block completes to the batch. The first block holds the header; an empty one ends
 * the file. */
bool csv_reader_feed(struct csv_reader *reader, const char *block, size_t size, Batch *batch, GError **error);

#endif
