/* A backup is one line of JSON, and then the database in pg_dump's custom format. The line has `format`, its
 * `version`, the database's number of `migrations`, whether that was `private`, and the text of `files` from
 * the data folder. */
#ifndef CLI_BACKUP_FILE_H
#define CLI_BACKUP_FILE_H

#include "cli/settings.h"
#include "common/json.h"

/* The names that `files` may have, and then NULL. */
extern const char *const backup_files[];

/* Write the whole backup of the database in CROWDTUNE_DATABASE_URL, which has had this many migrations. */
bool backup_write(const struct settings *settings, unsigned migrations, int file, GError **error);

/* Read the line, and no more. Returns NULL unless it is that of a backup which this version can restore. */
json_t *backup_read_header(int file, GError **error);

/* Load the rest into the empty database in CROWDTUNE_DATABASE_URL, all or nothing. */
bool backup_read_database(const struct settings *settings, int file, GError **error);

#endif
