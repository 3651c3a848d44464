/* The crowdtune command. */
#include <argp.h>
#include <stdlib.h>

#include <sodium.h>

#include "cli/commands.h"

static const struct command {
    const char *name;
    bool (*run)(const struct settings *settings, GError **error);
} commands[] = {
    {"serve", command_serve},
    {"signin", command_signin},
};

static const char help[] = "Tune a design's sliders by asking a crowd.\v"
                           "Commands:\n"
                           "  serve    Run the database, the web service and the engine until stopped\n"
                           "  signin   Print a new sign-in link for the running service\n"
                           "\n"
                           "Settings come from the environment, or from settings.ini in the data folder:\n"
                           "  CROWDTUNE_DATA          the data folder\n"
                           "  CROWDTUNE_PORT          the port, 8700 unless set\n"
                           "  CROWDTUNE_LISTEN        the address, 127.0.0.1 unless set\n"
                           "  CROWDTUNE_PUBLIC_URL    the address of a tunnel or proxy in front\n"
                           "  CROWDTUNE_DATABASE_URL  a PostgreSQL to use in place of a private one\n"
                           "  CROWDTUNE_URL, CROWDTUNE_KEY  a service elsewhere, for signin";

static error_t read_argument(int key, char *argument, struct argp_state *state)
{
    const struct command **chosen = state->input;
    if (key == ARGP_KEY_NO_ARGS)
        argp_error(state, "name a command: serve or signin");
    if (key != ARGP_KEY_ARG || *chosen)
        return ARGP_ERR_UNKNOWN;
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(argument, commands[i].name))
            *chosen = &commands[i];
    if (!*chosen)
        argp_error(state, "there is no command \"%s\"", argument);
    return 0;
}

int main(int count, char **arguments)
{
    const struct command *command = NULL;
    const struct argp parser = {.parser = read_argument, .args_doc = "COMMAND", .doc = help};
    g_set_prgname("crowdtune");
    if (argp_parse(&parser, count, arguments, 0, NULL, &command) != 0 || sodium_init() < 0)
        return EXIT_FAILURE;

    g_autoptr(GError) error = NULL;
    static struct settings settings;
    if (settings_read(&settings, &error) && command->run(&settings, &error))
        return EXIT_SUCCESS;
    log_line("%s", error->message);
    return EXIT_FAILURE;
}
