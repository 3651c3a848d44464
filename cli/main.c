/* The crowdtune command: its subcommands, options and exit statuses. */
#include <argp.h>
#include <math.h>
#include <stdlib.h>

#include <sodium.h>

#include "cli/commands.h"
#include "common/limits.h"

enum {
    EXIT_USAGE = 2,
    EXIT_REFUSED,
    EXIT_UNREACHABLE,
    EXIT_DECLINED,
    EXIT_RENDERER
};

/* The keys of options without a short form. */
enum {
    JSON = 256,
    CROWD,
    GOAL,
    ANSWERS,
    MAX_COST,
    IDS,
    START,
    FORMAT,
    TIMEOUT,
    EXIT,
    ONLY,
    BY_ID,
    FORGET_OWED
};

static const struct argp_option options[] = {
    {"json", JSON, NULL, 0, "Print JSON", 0},
    {"crowd", CROWD, "WHO", 0, "me (the default), link, rehearsal (simulated), prolific or connect", 0},
    {"goal", GOAL, "TEXT", 0, "What you are after, in a sentence", 0},
    {"answers", ANSWERS, "N", 0, "How many answers to collect", 0},
    {"max-cost", MAX_COST, "AMOUNT", 0,
     "Confirm a paid crowd's quote without asking, if it is at most this, such as 12.50", 0},
    {"ids", IDS, NULL, 0, "Write workers' ids rather than pseudonyms", 0},
    {"start", START, NULL, 0, "Start it too", 0},
    {"format", FORMAT, "ENDING", 0, "What {out} ends with: png unless given", 0},
    {"timeout", TIMEOUT, "SECONDS", 0, "The longest that a frame may take: 600 unless given", 0},
    {"exit", EXIT, NULL, 0, "End when the study has finished, rather than stay for Explore's previews", 0},
    {"only", ONLY, "PART", 0, "Run just web or just engine, on the database in CROWDTUNE_DATABASE_URL", 0},
    {"by-id", BY_ID, NULL, 0, "WORKER is their id, not their number", 0},
    {"forget-owed", FORGET_OWED, NULL, 0, "Erase them even if they have finished and are unpaid", 0},
    {"output", 'o', "FILE", 0, "Write to this file", 0},
    {"jobs", 'j', "N", 0, "Frames to render at a time: one for each processor unless given", 0},
    {"yes", 'y', NULL, 0, "Don't ask", 0},
};

static const struct command {
    const char *name, *operands;
    int keys[7]; /* of its options, and then 0 */
    command_action *run;
    const char *summary;
} commands[] = {
    {"serve", "", {ONLY}, command_serve, "Run the service until stopped"},
    {"signin", "", {JSON}, command_signin, "Print a new sign-in link"},
    {"photo",
     "FILE",
     {'o', CROWD, GOAL, ANSWERS, MAX_COST, JSON},
     command_photo,
     "Crowdsource a photo, and save the result"},
    {"render",
     "STUDY -- COMMAND...",
     {'j', FORMAT, TIMEOUT, EXIT, MAX_COST, JSON},
     command_render,
     "Draw a study's designs with a command of your own"},
    {"upload", "FILE", {JSON}, command_upload, "Upload a photo or a model, and print its id"},
    {"create",
     "FILE",
     {START, MAX_COST, JSON},
     command_create,
     "Create a study from a JSON file, and print its id"},
    {"list", "", {JSON}, command_list, "List the studies"},
    {"show", "STUDY", {JSON}, command_show, "Show a study and its best design"},
    {"watch", "STUDY", {JSON}, command_watch, "Follow a study until it has finished"},
    {"start", "STUDY", {MAX_COST, JSON}, command_start, "Start a draft"},
    {"pause", "STUDY", {JSON}, command_move, "Pause a study"},
    {"resume", "STUDY", {JSON}, command_move, "Resume a paused study"},
    {"finish", "STUDY", {JSON}, command_move, "Finish a study now"},
    {"extend", "STUDY", {ANSWERS, MAX_COST, JSON}, command_extend, "Collect more answers"},
    {"result", "STUDY", {'o'}, command_result, "Save the best design"},
    {"export", "STUDY", {'o', IDS}, command_export, "Write the answers as CSV"},
    {"import", "STUDY FILE", {JSON}, command_import, "Add answers from a CSV file"},
    {"pack", "STUDY", {'o', IDS}, command_pack, "Write a whole study as one file"},
    {"unpack", "FILE", {JSON}, command_unpack, "Create a study from such a file, and print its id"},
    {"erase",
     "STUDY WORKER",
     {'y', BY_ID, FORGET_OWED},
     command_erase,
     "Erase a worker's answers and identity"},
    {"delete", "STUDY", {'y'}, command_delete, "Delete a study and its answers"},
    {"backup", "FILE", {0}, command_backup, "Write all the data and keys to a file"},
    {"restore", "FILE", {'y'}, command_restore, "Bring back the data and keys of a backup"},
};

struct parse {
    const struct command *command;
    struct invocation invocation;
};

static int read_count(struct argp_state *state, const char *text, int most)
{
    gint64 count = 0;
    if (!g_ascii_string_to_signed(text, 10, 1, most, &count, NULL))
        argp_error(state, "\"%s\" is not a whole number from 1 to %d", text, most);
    return count;
}

static int64_t read_amount(struct argp_state *state, const char *text)
{
    if (!g_regex_match_simple("^\\d{1,9}(\\.\\d\\d?)?$", text, G_REGEX_DOLLAR_ENDONLY, 0))
        argp_error(state, "\"%s\" is not an amount such as 12.50", text);
    return llround(100 * g_ascii_strtod(text, NULL));
}

static void check_operands(struct argp_state *state, const struct command *command, size_t given)
{
    g_auto(GStrv) words = g_strsplit(command->operands, " ", -1);
    bool has_command = strstr(command->operands, "--");
    if (has_command ? given < 2 : given != g_strv_length(words))
        argp_error(state, "expected %s", *command->operands ? command->operands : "no operands");
}

static error_t read_option(int key, char *argument, struct argp_state *state)
{
    struct parse *parse = state->input;
    struct invocation *in = &parse->invocation;
    switch (key) {
    case 'o':
        in->output = argument;
        return 0;
    case CROWD:
        in->crowd = argument;
        return 0;
    case GOAL:
        in->goal = argument;
        return 0;
    case FORMAT:
        in->format = argument;
        return 0;
    case ONLY:
        if (!g_str_equal(argument, "web") && !g_str_equal(argument, "engine"))
            argp_error(state, "--only takes web or engine, not \"%s\"", argument);
        in->only = argument;
        return 0;
    case BY_ID:
        in->by_id = true;
        return 0;
    case FORGET_OWED:
        in->forget_owed = true;
        return 0;
    case JSON:
        in->json = true;
        return 0;
    case IDS:
        in->ids = true;
        return 0;
    case START:
        in->start = true;
        return 0;
    case EXIT:
        in->exit = true;
        return 0;
    case 'y':
        in->yes = true;
        return 0;
    case ANSWERS:
        in->answers = read_count(state, argument, LIMIT_ANSWERS);
        return 0;
    case 'j':
        in->jobs = read_count(state, argument, 64);
        return 0;
    case TIMEOUT:
        in->timeout = read_count(state, argument, 24 * 3600);
        return 0;
    case MAX_COST:
        in->max_cost = read_amount(state, argument);
        return 0;
    case ARGP_KEY_NO_ARGS:
    case ARGP_KEY_ARGS:
        in->operands = state->argv + state->next;
        check_operands(state, parse->command, state->argc - state->next);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static error_t read_command(int key, char *argument, struct argp_state *state)
{
    struct parse *parse = state->input;
    if (key == ARGP_KEY_NO_ARGS)
        argp_state_help(state, stderr, (ARGP_HELP_STD_HELP & ~ARGP_HELP_EXIT_OK) | ARGP_HELP_EXIT_ERR);
    if (key != ARGP_KEY_ARG)
        return ARGP_ERR_UNKNOWN;
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(argument, commands[i].name))
            parse->command = &commands[i];
    if (!parse->command) {
        argp_error(state, "there is no command \"%s\"", argument);
        return EINVAL;
    }
    struct argp_option own[G_N_ELEMENTS(options) + 1] = {0}, *next = own;
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        for (const int *taken = parse->command->keys; *taken; taken++)
            if (*taken == options[i].key)
                *next++ = options[i];
    const struct argp parser = {own,  read_option, parse->command->operands, parse->command->summary, NULL,
                                NULL, NULL};
    char **rest = state->argv + state->next - 1;
    int count = state->argc - state->next + 1;
    parse->invocation.command = parse->command->name;
    rest[0] = g_strconcat("crowdtune ", argument, NULL);
    state->next = state->argc;
    return argp_parse(&parser, count, rest, 0, NULL, parse);
}

static int exit_status(const GError *error)
{
    switch (error->code) {
    case ERROR_USAGE:
        return EXIT_USAGE;
    case ERROR_DECLINED:
        return EXIT_DECLINED;
    case ERROR_RENDERER:
        return EXIT_RENDERER;
    case 401:
    case ERROR_UNAVAILABLE:
    case ERROR_UNCLEAR:
        return EXIT_UNREACHABLE;
    default:
        return error->code >= 400 && error->code < 500 ? EXIT_REFUSED : EXIT_FAILURE;
    }
}

int main(int count, char **arguments)
{
    g_autoptr(GString) help = g_string_new("Tune a design's sliders by asking a crowd.\vCommands:\n");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        g_string_append_printf(help, "  %-8s %s\n", commands[i].name, commands[i].summary);
    g_string_append(help, "\n`crowdtune COMMAND --help` and `man crowdtune` say more.");
    const struct argp parser = {.parser = read_command, .args_doc = "COMMAND", .doc = help->str};
    static struct parse parse = {.invocation.max_cost = -1};
    argp_err_exit_status = EXIT_USAGE;
    g_set_prgname("crowdtune");
    if (argp_parse(&parser, count, arguments, ARGP_IN_ORDER, NULL, &parse) != 0 || !parse.command ||
        sodium_init() < 0)
        return EXIT_FAILURE;

    g_autoptr(GError) error = NULL;
    if (settings_read(&parse.invocation.settings, &error) && parse.command->run(&parse.invocation, &error))
        return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
    log_line("%s", error->message);
    return exit_status(error);
}
