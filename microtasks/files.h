/* Files between the database's chunks and scratch files, which have no name and vanish when closed. */
#ifndef MICROTASKS_FILES_H
#define MICROTASKS_FILES_H

#include <unistd.h>

#include "db/db.h"

typedef int Descriptor;
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(Descriptor, close, -1)

/* Returns -1 on failure. */
int file_scratch(GError **error);

/* Copy a stored file into a scratch file. */
bool file_fetch(PGconn *db, int64_t file, int64_t size, int scratch, GError **error);

struct file_owner {
    int64_t asset, export; /* one of the two is 0 */
    const char *role;
};

/* Store a scratch file, all at once, in place of the one that its owner had in that role. */
bool file_store(PGconn *db, struct file_owner owner, const char *media_type, int scratch, GError **error);

#endif
