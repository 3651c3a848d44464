/* The data folder: owner.key, secret.key, settings.ini, postgres/ (the private database), run/ (generated
 * configuration), folder.id (for a shared database) and tmp/ (bodies on their way in, and scratch files). */
#ifndef CLI_DATA_FOLDER_H
#define CLI_DATA_FOLDER_H

#include "cli/settings.h"

/* Make the folder, and lock it for as long as this process lives. As root, sets CROWDTUNE_USER to the user
 * whom the other processes become. */
bool data_folder_open(const struct settings *settings, GError **error);

/* Whether another process holds that lock. */
bool data_folder_is_in_use(const struct settings *settings);

bool data_folder_has(const struct settings *settings, const char *name);

/* The text of a file in it, or NULL. The caller frees it. */
char *data_folder_read(const struct settings *settings, const char *name, GError **error);

/* Remove a folder in it, if there is one, with all that it holds. */
void data_folder_remove(const struct settings *settings, const char *name);

/* Make a folder in it that is private to the user whom the other processes run as. */
bool data_folder_add(const struct settings *settings, const char *name, GError **error);

/* Write a file in it, atomically. */
bool data_folder_write(const struct settings *settings, const char *name, const char *text, int mode,
                       GError **error);

/* The key in owner.key or secret.key, or NULL. The caller frees it. */
char *data_folder_read_key(const struct settings *settings, const char *name, GError **error);

/* The same, after making one if there is none. */
char *data_folder_ensure_key(const struct settings *settings, const char *name, GError **error);

#endif
