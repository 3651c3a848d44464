#include "cli/backup/file.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/data_folder.h"
#include "cli/serve/services.h"

#define FORMAT "crowdtune-backup"

enum {
    VERSION = 1,
    LONGEST_HEADER = 1 << 20
};

const char *const backup_files[] = {"owner.key", "secret.key", "folder.id", "settings.ini", NULL};

/* Any user can read a program's arguments, so the password goes by the environment. */
static char *database_argument(void)
{
    const char *url = g_getenv("CROWDTUNE_DATABASE_URL");
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    GString *argument = g_string_new("--dbname=");
    if (!options)
        g_string_append(argument, url); /* a bare name */
    for (const PQconninfoOption *option = options; option && option->keyword; option++) {
        g_autoptr(GString) value = g_string_new(option->val);
        g_string_replace(value, "\\", "\\\\", 0);
        g_string_replace(value, "'", "\\'", 0);
        if (option->val && g_str_equal(option->keyword, "password"))
            g_setenv("PGPASSWORD", option->val, true);
        else if (option->val)
            g_string_append_printf(argument, "%s='%s' ", option->keyword, value->str);
    }
    PQconninfoFree(options);
    return g_string_free(argument, false);
}

static bool run_tool(const struct settings *settings, struct child tool, const char *option, GError **error)
{
    g_autofree char *program = postgres_find(settings, tool.name, error), *database = database_argument();
    if (!program)
        return false;
    tool.arguments = g_strdupv((char *[]){program, database, "--format=custom", "--no-owner",
                                          "--no-privileges", "--no-password", (char *)option, NULL});
    tool.folder = g_strdup("/");
    tool.stop_signal = SIGTERM;
    bool done = child_run(&tool, error);
    child_clear(&tool);
    return done;
}

bool backup_write(const struct settings *settings, unsigned migrations, int file, GError **error)
{
    json_auto_t *files = json_object();
    for (const char *const *name = backup_files; *name; name++) {
        if (!data_folder_has(settings, *name))
            continue;
        g_autofree char *text = data_folder_read(settings, *name, error);
        if (!text)
            return false;
        if (json_object_set_new(files, *name, json_string(text)) != 0)
            return FAIL(error, ERROR_INTERNAL, "%s/%s is not UTF-8 text", settings->data, *name);
    }
    if (!json_object_get(files, "secret.key"))
        return FAIL(error, ERROR_INTERNAL,
                    "%s has no secret.key. Set CROWDTUNE_DATA to a service's data folder", settings->data);
    json_auto_t *header = json_pack("{ss si si sb sO}", "format", FORMAT, "version", VERSION, "migrations",
                                    migrations, "private", !settings->database_url, "files", files);
    g_autofree char *line = json_dumps(header, JSON_COMPACT);
    if (dprintf(file, "%s\n", line) < 0)
        return FAIL_ERRNO(error, "write", "the backup");
    /* Photos, which are most of the bytes, are compressed already. */
    return run_tool(settings, (struct child){.name = "pg_dump", .output = file}, "--compress=1", error);
}

json_t *backup_read_header(int file, GError **error)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (char byte; line->len < LONGEST_HEADER && read(file, &byte, 1) == 1 && byte != '\n';)
        g_string_append_c(line, byte);
    json_auto_t *header = json_loadb(line->str, line->len, 0, NULL);
    if (!member_is(header, "format", FORMAT) || !member_text(json_object_get(header, "files"), "secret.key"))
        error_set(error, ERROR_INTERNAL, "this is not a file that `crowdtune backup` wrote");
    else if (member_integer(header, "version") != VERSION)
        error_set(error, ERROR_INTERNAL, "the backup is in a later format: run a newer crowdtune");
    else if (db_expect_known("the backup", member_integer(header, "migrations"), error))
        return json_incref(header);
    return NULL;
}

bool backup_read_database(const struct settings *settings, int file, GError **error)
{
    if (run_tool(settings, (struct child){.name = "pg_restore", .input = file}, "--single-transaction",
                 error))
        return true;
    g_prefix_error(error, "nothing was restored. The backup may be damaged or cut short, or the disk full: ");
    return false;
}
