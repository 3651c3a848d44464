/* crowdtune backup: one snapshot of the database, whether the service runs or not. */
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/backup/file.h"
#include "cli/commands.h"
#include "cli/data_folder.h"
#include "cli/serve/services.h"

/* Make the database reachable: a private one that no service is running is started as `postgres`. */
static bool find_database(const struct settings *settings, struct child *postgres, GError **error)
{
    if (settings->database_url)
        return true;
    if (!data_folder_has(settings, "postgres"))
        return FAIL(error, ERROR_INTERNAL, "there is no database in %s, or this user may not read it",
                    settings->data);
    if (!data_folder_is_in_use(settings))
        return data_folder_open(settings, error) && postgres_prepare(settings, postgres, error);
    g_autofree char *url = data_folder_read(settings, "run/database", error);
    return url && g_setenv("CROWDTUNE_DATABASE_URL", url, true);
}

/* The file appears only once it is whole and on the disk, so a failure leaves an earlier backup as it was. */
static bool write_whole(const struct settings *settings, unsigned migrations, const char *path,
                        GError **error)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return FAIL(error, ERROR_USAGE, "%s is not an ordinary file. Name one, or - for standard output",
                    path);
    g_autofree char *part = g_strconcat(path, ".XXXXXX.part", NULL);
    int file = g_mkstemp_full(part, O_WRONLY | O_CLOEXEC, 0600);
    if (file < 0)
        return FAIL_ERRNO(error, "write", path);
    bool written = backup_write(settings, migrations, file, error) &&
                   ((fsync(file) == 0 && rename(part, path) == 0) || FAIL_ERRNO(error, "write", path));
    close(file);
    unlink(part);
    return written;
}

static bool write_backup(const struct invocation *in, PGconn *db, GError **error)
{
    unsigned migrations;
    if (!db_read_version(db, &migrations, error))
        return false;
    if (migrations == 0)
        return FAIL(error, ERROR_INTERNAL, "the database holds nothing of crowdtune's");
    return g_str_equal(in->operands[0], "-") ? backup_write(&in->settings, migrations, STDOUT_FILENO, error)
                                             : write_whole(&in->settings, migrations, in->operands[0], error);
}

bool command_backup(const struct invocation *in, GError **error)
{
    struct child postgres = {0};
    g_autoptr(PGconn) db =
        find_database(&in->settings, &postgres, error) ? postgres_await(&postgres, error) : NULL;
    bool written = db && write_backup(in, db, error);
    child_stop(&postgres);
    child_clear(&postgres);
    return written;
}
