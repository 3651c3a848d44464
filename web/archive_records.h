/* The records of an archive that describe its studies, checked as strictly as if each came through the API. A
 * later version may add members and keep ARCHIVE_VERSION only if a study is whole without them. */
#ifndef WEB_ARCHIVE_RECORDS_H
#define WEB_ARCHIVE_RECORDS_H

#include "common/parameters.h"
#include "db/batch.h"
#include "web/fields.h"

#define ARCHIVE_FORMAT "crowdtune-study"
#define ARCHIVE_VERSION 1

enum {
    ARCHIVE_MOST_STUDIES = 100 /* one, and the votes on it */
};

/* What has been read so far. It begins as zeros, but for `assets`. */
struct archive {
    json_t *assets; /* {id in the file: id here} */
    size_t studies;
    json_t *spec; /* of the latest study, as are the rest */
    struct parameters parameters;
    GArray *has_worker; /* of bool, by number */
    int64_t counted;
};

void archive_clear(struct archive *archive);

/* Check a record, and add it to the batch as db/functions/archive_import.sql takes it. It fails as the
 * readers of web/fields.h do. */
void archive_read_record(struct archive *archive, struct fields record, Batch *batch);

#endif
