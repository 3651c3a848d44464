/* The subcommands. A failure's code decides the exit status: see main.c. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/settings.h"

/* Codes of errors that are the command line's own. */
enum {
    ERROR_USAGE = 1000,
    ERROR_DECLINED, /* to spend, or to delete */
    ERROR_RENDERER,
};

struct invocation {
    const char *command;
    struct settings settings;
    char **operands; /* ends with NULL */
    const char *output, *format, *crowd, *goal;
    int answers, jobs, timeout; /* 0 unless given */
    int64_t max_cost;           /* in minor units; -1 unless given */
    bool json, ids, start, yes, exit;
};

typedef bool command_action(const struct invocation *invocation, GError **error);

/* Returns when a signal asks it to, having stopped every process that it started. */
command_action command_serve;

command_action command_signin, command_upload, command_create, command_list, command_show, command_move,
    command_start, command_extend, command_delete, command_watch, command_export, command_import,
    command_result, command_photo, command_render;

#endif
