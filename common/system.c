#include "common/system.h"

#include <grp.h>
#include <pwd.h>
#include <sys/prctl.h>
#include <unistd.h>

char *system_path(const char *relative)
{
    return g_build_filename(g_getenv("CROWDTUNE_HOME"), relative, NULL);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *system_list(const char *folder, GError **error)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, error);
    if (!dir)
        return NULL;
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(dir));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    return names;
}

bool system_drop_privileges(GError **error)
{
    const char *name = g_getenv("CROWDTUNE_USER");
    if (!name)
        return true;
    const struct passwd *user = getpwnam(name);
    if (!user || initgroups(name, user->pw_gid) != 0 || setgid(user->pw_gid) != 0 ||
        setuid(user->pw_uid) != 0)
        return FAIL_ERRNO(error, "become the user", name);
    return true;
}

void system_follow_parent(int signal)
{
    prctl(PR_SET_PDEATHSIG, signal);
}
