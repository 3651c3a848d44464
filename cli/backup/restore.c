/* crowdtune restore. A private database is built beside the one that is there, which is moved aside only once
 * the new one is whole. Nothing is ever deleted. */
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/backup/file.h"
#include "cli/client/terminal.h"
#include "cli/commands.h"
#include "cli/data_folder.h"
#include "cli/serve/services.h"

#define WORKSHOP "restoring"

/* What a backup replaces. The database goes out first and comes in last, so it is never beside the wrong
 * keys. */
static const char *const replaced[] = {"postgres", "owner.key", "secret.key", "folder.id"};

static bool holds_data(const struct settings *settings)
{
    for (size_t i = 0; i < G_N_ELEMENTS(replaced); i++)
        if (data_folder_has(settings, replaced[i]))
            return true;
    return false;
}

static bool may_replace(const struct invocation *in, GError **error)
{
    if (data_folder_is_in_use(&in->settings))
        return FAIL(error, ERROR_INTERNAL, "crowdtune is running in %s. Stop it first", in->settings.data);
    g_autofree char *question =
        g_strdup_printf("%s holds data already. Move that aside, and restore?", in->settings.data);
    return !holds_data(&in->settings) || in->yes || terminal_confirm(question) ||
           FAIL(error, ERROR_DECLINED,
                "%s holds data already, so nothing was restored. --yes moves it aside without asking",
                in->settings.data);
}

static bool fill_database(const struct settings *workshop, PGconn *db, int file, GError **error)
{
    unsigned migrations;
    if (!db_read_version(db, &migrations, error))
        return false;
    if (migrations > 0)
        return FAIL(error, ERROR_INTERNAL,
                    "the database in CROWDTUNE_DATABASE_URL holds data already, so nothing was restored. "
                    "Name an empty one");
    return backup_read_database(workshop, file, error) && db_migrate(db, error) &&
           db_run(db, DB_QUERY("settle_restored"), error) && db_execute(db, "ANALYZE", error);
}

static bool build(const struct settings *workshop, const json_t *files, int file, GError **error)
{
    if (!data_folder_open(workshop, error))
        return false;
    for (const char *const *name = backup_files; *name; name++)
        if (member_text(files, *name) &&
            !data_folder_write(workshop, *name, member_text(files, *name), 0600, error))
            return false;
    struct child postgres = {0};
    bool has_database = workshop->database_url || postgres_prepare(workshop, &postgres, error);
    g_autoptr(PGconn) db = has_database ? postgres_await(&postgres, error) : NULL;
    bool filled = db && fill_database(workshop, db, file, error);
    child_stop(&postgres);
    child_clear(&postgres);
    return filled;
}

/* It need not exist. */
static bool move(const char *from, const char *name, const char *to, const char *new_name, GError **error)
{
    g_autofree char *source = g_build_filename(from, name, NULL),
                    *target = g_build_filename(to, new_name, NULL);
    return rename(source, target) == 0 || errno == ENOENT || FAIL_ERRNO(error, "move", source);
}

static bool move_aside(const struct settings *settings, GError **error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *name = g_date_time_format(now, "replaced-%F-XXXXXX"),
                    *aside = settings_path(settings, name);
    if (!g_mkdtemp_full(aside, 0711))
        return FAIL_ERRNO(error, "make", aside);
    for (size_t i = 0; i < G_N_ELEMENTS(replaced); i++)
        if (!move(settings->data, replaced[i], aside, replaced[i], error))
            return false;
    terminal_say("The data that was there is now in %s.", aside);
    return true;
}

static bool move_in(const struct settings *settings, const struct settings *workshop, bool was_private,
                    GError **error)
{
    for (size_t i = G_N_ELEMENTS(replaced); i-- > 0;)
        if (!move(workshop->data, replaced[i], settings->data, replaced[i], error))
            return false;
    /* Settings that name a shared database would lead this service to it, and past what was restored. */
    bool adopt = was_private && !data_folder_has(settings, "settings.ini");
    if (!adopt && data_folder_has(workshop, "settings.ini"))
        terminal_say("The backup's settings are not in use. They are in %s/settings.ini.restored.",
                     settings->data);
    return move(workshop->data, "settings.ini", settings->data,
                adopt ? "settings.ini" : "settings.ini.restored", error);
}

static bool restore(const struct invocation *in, int file, GError **error)
{
    const struct settings *settings = &in->settings;
    json_auto_t *header = backup_read_header(file, error);
    if (!header || !may_replace(in, error) || !data_folder_open(settings, error))
        return false;
    g_autofree char *folder = settings_path(settings, WORKSHOP);
    struct settings workshop = *settings;
    workshop.data = folder;
    data_folder_remove(settings, WORKSHOP);
    bool restored = build(&workshop, json_object_get(header, "files"), file, error) &&
                    (!holds_data(settings) || move_aside(settings, error)) &&
                    move_in(settings, &workshop, member_flag(header, "private"), error);
    data_folder_remove(settings, WORKSHOP);
    if (restored)
        terminal_say("Restored to %s. `crowdtune serve` runs it.", settings->data);
    return restored;
}

bool command_restore(const struct invocation *in, GError **error)
{
    const char *path = in->operands[0];
    int file = g_str_equal(path, "-") ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return FAIL_ERRNO(error, "read", path);
    bool restored = restore(in, file, error);
    close(file);
    return restored;
}
