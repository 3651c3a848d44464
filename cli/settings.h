/* Settings, from CROWDTUNE_NAME in the environment or else from `name = value` in the data folder's
 * settings.ini. */
#ifndef CLI_SETTINGS_H
#define CLI_SETTINGS_H

#include "common/error.h"

/* Read once, and kept until the program ends. */
struct settings {
    char *data; /* absolute */
    const char *listen, *port;
    const char *database_url;   /* NULL for a private PostgreSQL */
    const char *fake_platforms; /* their address, or NULL for the real ones */
    char *local_url;            /* how this machine reaches the service */
    char *base_url;             /* what links begin with */
    const char *reach;          /* who can open those: "machine", "network" or "public" */
};

/* Also sets CROWDTUNE_HOME, for common/system.h. */
bool settings_read(struct settings *settings, GError **error);

/* A path in the data folder. The caller frees it. */
char *settings_path(const struct settings *settings, const char *name);

#endif
