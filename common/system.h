/* Where the program's own files are, and which user it runs as. */
#ifndef COMMON_SYSTEM_H
#define COMMON_SYSTEM_H

#include "common/error.h"

/* A path under CROWDTUNE_HOME, the folder with lib/ and share/, which `crowdtune serve` sets for every
 * process. The caller frees it. */
char *system_path(const char *relative);

/* The names in a folder, sorted. Returns NULL on failure. */
GPtrArray *system_list(const char *folder, GError **error);

/* Become the user that CROWDTUNE_USER names. `crowdtune serve` sets it when it runs as root. */
bool system_drop_privileges(GError **error);

/* Have this signal sent when the parent process ends. Dropping privileges cancels it. */
void system_follow_parent(int signal);

#endif
