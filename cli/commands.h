/* The subcommands. A failure's code decides the exit status: see main.c. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/settings.h"

/* Codes of errors that are the command line's own. */
enum {
    ERROR_USAGE = 1000,
    ERROR_DECLINED, /* to spend, delete, erase or replace */
    ERROR_RENDERER,
};

struct invocation {
    const char *command;
    struct settings settings;
    char **operands; /* ends with NULL */
    const char *output, *format, *crowd, *goal;
    const char *only;           /* "web", "engine" or NULL */
    int answers, jobs, timeout; /* 0 unless given */
    int64_t max_cost;           /* in minor units; -1 unless given */
    bool json, ids, start, yes, exit, by_id, forget_owed;
};

typedef bool command_action(const struct invocation *invocation, GError **error);

/* Returns when a signal asks it to, or the database has become too new, having stopped every process that it
 * started. */
command_action command_serve;

/* These work on the data folder and the database, not through the API. */
command_action command_backup, command_restore;

command_action command_signin, command_upload, command_create, command_list, command_show, command_move,
    command_start, command_extend, command_delete, command_watch, command_export, command_import,
    command_result, command_photo, command_render, command_pack, command_unpack, command_erase;

#endif
