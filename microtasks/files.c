#include "microtasks/files.h"

#include <fcntl.h>

#include "common/limits.h"

int file_scratch(GError **error)
{
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), "scratch.XXXXXX", NULL);
    int scratch = mkostemp(path, O_CLOEXEC);
    if (scratch < 0)
        (void)FAIL_ERRNO(error, "make a scratch file in", g_get_tmp_dir());
    else
        unlink(path);
    return scratch;
}

bool file_fetch(PGconn *db, int64_t file, int64_t size, int scratch, GError **error)
{
    for (int64_t at = 0; at < size;) {
        g_autoptr(PGresult) row =
            db_fetch(db, DB_QUERY("read_chunk", db_pass_integer(file), db_pass_integer(at)), error);
        if (!row)
            return false;
        struct db_value chunk = db_field(row, 0, 0);
        errno = ENOSPC; /* what a short write means */
        if (pwrite(scratch, chunk.data, chunk.size, at) != (ssize_t)chunk.size)
            return FAIL_ERRNO(error, "write", "a scratch file");
        at += chunk.size;
    }
    return true;
}

bool file_store(PGconn *db, struct file_owner owner, const char *media_type, int scratch, GError **error)
{
    off_t size = lseek(scratch, 0, SEEK_END);
    if (!db_execute(db, "BEGIN", error))
        return false;
    g_autoptr(PGresult) added =
        db_fetch(db,
                 DB_QUERY("add_file", owner.asset ? db_pass_integer(owner.asset) : DB_NULL,
                          owner.export ? db_pass_integer(owner.export) : DB_NULL, db_pass_text(owner.role),
                          db_pass_text(media_type), db_pass_integer(size)),
                 error);
    if (!added)
        return false;
    g_autoptr(GByteArray) chunk = g_byte_array_sized_new(CHUNK_BYTES);
    for (off_t at = 0; at < size;) {
        ssize_t got = pread(scratch, chunk->data, CHUNK_BYTES, at);
        if (got <= 0)
            return FAIL_ERRNO(error, "read", "a scratch file");
        if (!db_run(db,
                    DB_QUERY("write_chunk", db_pass_integer(db_integer(db_field(added, 0, 0))),
                             db_pass_integer(at), db_pass_bytes(chunk->data, got)),
                    error))
            return false;
        at += got;
    }
    return db_execute(db, "COMMIT", error);
}
