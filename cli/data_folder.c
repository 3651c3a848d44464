#include "cli/data_folder.h"

#include <fcntl.h>
#include <ftw.h>
#include <pwd.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/system.h"
#include "common/token.h"

enum {
    SHORTEST_KEY = 32,
    OPEN_FOLDERS = 8
};

bool data_folder_add(const struct settings *settings, const char *name, GError **error)
{
    g_autofree char *path = settings_path(settings, name);
    if (mkdir(path, 0700) != 0 && errno != EEXIST)
        return FAIL_ERRNO(error, "make", path);
    const char *owner = g_getenv("CROWDTUNE_USER");
    if (!owner)
        return true;
    const struct passwd *user = getpwnam(owner);
    if (!user)
        return FAIL(error, ERROR_INTERNAL, "there is no user %s to run as: install PostgreSQL", owner);
    return lchown(path, user->pw_uid, user->pw_gid) == 0 || FAIL_ERRNO(error, "change the owner of", path);
}

bool data_folder_write(const struct settings *settings, const char *name, const char *text, int mode,
                       GError **error)
{
    g_autofree char *path = settings_path(settings, name);
    return g_file_set_contents_full(
        path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, mode, error);
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int type,
                        G_GNUC_UNUSED struct FTW *place)
{
    return remove(path);
}

void data_folder_remove(const struct settings *settings, const char *name)
{
    g_autofree char *path = settings_path(settings, name);
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

bool data_folder_has(const struct settings *settings, const char *name)
{
    g_autofree char *path = settings_path(settings, name);
    return access(path, F_OK) == 0;
}

char *data_folder_read(const struct settings *settings, const char *name, GError **error)
{
    g_autofree char *path = settings_path(settings, name);
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, error);
    return text;
}

bool data_folder_is_in_use(const struct settings *settings)
{
    g_autofree char *run = settings_path(settings, "run");
    int lock = open(run, O_RDONLY | O_CLOEXEC);
    bool in_use = lock >= 0 && flock(lock, LOCK_SH | LOCK_NB) != 0;
    if (lock >= 0)
        close(lock);
    return in_use;
}

/* Remove the bodies that a killed web process left behind. */
static void empty_tmp(const struct settings *settings)
{
    g_autofree char *folder = settings_path(settings, "tmp");
    g_autoptr(GPtrArray) names = system_list(folder, NULL);
    for (size_t i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (g_str_has_prefix(names->pdata[i], "http_body."))
            unlink(path);
    }
}

bool data_folder_open(const struct settings *settings, GError **error)
{
    bool root = geteuid() == 0;
    if (root)
        g_setenv("CROWDTUNE_USER", "postgres", true);
    else
        g_unsetenv("CROWDTUNE_USER");
    umask(022);
    g_autofree char *run = settings_path(settings, "run");
    if (g_mkdir_with_parents(run, root ? 0711 : 0700) != 0)
        return FAIL_ERRNO(error, "make the data folder", settings->data);
    struct stat folder;
    if (root && (stat(settings->data, &folder) != 0 || chmod(settings->data, folder.st_mode | S_IXOTH) != 0))
        return FAIL_ERRNO(error, "let the postgres user enter", settings->data);

    int lock = open(run, O_RDONLY | O_CLOEXEC);
    if (lock < 0)
        return FAIL_ERRNO(error, "open", run);
    if (flock(lock, LOCK_EX | LOCK_NB) != 0)
        return FAIL(error, ERROR_INTERNAL,
                    "another crowdtune is using %s. `crowdtune signin` prints a link to it", settings->data);
    empty_tmp(settings);
    return data_folder_add(settings, "tmp", error);
}

char *data_folder_read_key(const struct settings *settings, const char *name, GError **error)
{
    g_autofree char *key = data_folder_read(settings, name, error);
    if (!key)
        return NULL;
    if (strlen(g_strstrip(key)) >= SHORTEST_KEY)
        return g_steal_pointer(&key);
    error_set(error, ERROR_INVALID, "%s/%s holds too short a key. Delete it, and a new one is made at start",
              settings->data, name);
    return NULL;
}

char *data_folder_ensure_key(const struct settings *settings, const char *name, GError **error)
{
    struct token key = token_new();
    if (!data_folder_has(settings, name) && !data_folder_write(settings, name, key.text, 0600, error))
        return NULL;
    return data_folder_read_key(settings, name, error);
}
