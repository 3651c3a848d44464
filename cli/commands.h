#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/settings.h"

/* Returns when a signal asks it to, having stopped every process that it started. */
bool command_serve(const struct settings *settings, GError **error);

bool command_signin(const struct settings *settings, GError **error);

#endif
