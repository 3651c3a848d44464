#include "cli/client/frame.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/parameters.h"
#include "common/system.h"

enum {
    CACHE_SECONDS = 7 * 24 * 3600,
    QUOTED_BYTES = 600
};

static bool mentions(char **command, const char *name)
{
    g_autofree char *placeholder = g_strconcat("{", name, "}", NULL);
    for (char **word = command; *word; word++)
        if (strstr(*word, placeholder))
            return true;
    return false;
}

bool renderer_check(char **command, const json_t *parameters, GError **error)
{
    g_autofree char *program = g_find_program_in_path(command[0]);
    if (!program)
        return FAIL(error, ERROR_USAGE, "there is no program %s", command[0]);
    for (size_t i = 0; i < json_array_size(parameters); i++) {
        const char *name = member_text(json_array_get(parameters, i), "name");
        if (g_strcmp0(name, "out") == 0 || g_strcmp0(name, "design") == 0)
            return FAIL(error, ERROR_USAGE, "a parameter can't be named \"%s\", since {%s} is a file", name,
                        name);
        if (name && !mentions(command, name) && !mentions(command, "design"))
            return FAIL(error, ERROR_USAGE, "the command has no {%s}, so that parameter would change nothing",
                        name);
    }
    return true;
}

static void remove_files(const char *folder)
{
    g_autoptr(GPtrArray) names = system_list(folder, NULL);
    for (size_t i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        unlink(path);
    }
    rmdir(folder);
}

void renderer_empty_cache(const struct renderer *renderer)
{
    remove_files(renderer->cache);
}

bool renderer_open_cache(struct renderer *renderer, const json_t *study, GError **error)
{
    g_autofree char *root = g_build_filename(g_get_user_cache_dir(), "crowdtune", "frames", NULL);
    g_autoptr(GPtrArray) old = system_list(root, NULL);
    struct stat file;
    for (size_t i = 0; old && i < old->len; i++) {
        g_autofree char *folder = g_build_filename(root, old->pdata[i], NULL);
        if (stat(folder, &file) == 0 && file.st_mtime < time(NULL) - CACHE_SECONDS)
            remove_files(folder);
    }

    g_autofree char *here = g_get_current_dir();
    g_autoptr(GString) identity = g_string_new(NULL);
    g_string_printf(identity, "%s\n%s\n", member_text(study, "created_at"), here);
    for (char **word = renderer->command; *word; word++) {
        g_string_append_printf(identity, "%s\n", *word);
        if (stat(*word, &file) == 0 && S_ISREG(file.st_mode))
            g_string_append_printf(identity, "%ld.%ld\n", file.st_mtim.tv_sec, file.st_mtim.tv_nsec);
    }
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity->str, -1);
    renderer->cache = g_build_filename(root, digest, NULL);
    return g_mkdir_with_parents(renderer->cache, 0700) == 0 || FAIL_ERRNO(error, "make", renderer->cache);
}

/* A file beside the frame's picture, for as long as the command runs. It has the picture's ending. */
static char *scratch_path(const struct frame *frame, const char *role)
{
    const char *name = strrchr(frame->path, '/') + 1;
    return g_strdup_printf("%.*s%s-%d-%s", (int)(name - frame->path), frame->path, role, getpid(), name);
}

/* In one pass, so that a value which looks like a placeholder stays as it is. */
static char *fill_word(const char *word, json_t *values)
{
    GString *filled = g_string_new(NULL);
    while (*word) {
        const json_t *value = NULL;
        const char *end = *word == '{' ? word : NULL;
        while (!value && end && (end = strchr(end + 1, '}')))
            value = json_object_getn(values, word + 1, end - word - 1);
        g_autofree char *text = value ? parameter_value_text(value, 9) : g_strndup(word, 1);
        g_string_append(filled, text);
        word = 1 + (value ? end : word);
    }
    return g_string_free(filled, false);
}

static GStrv fill_in(char **command, json_t *design, const char *out, const char *design_file)
{
    json_auto_t *values = json_copy(design);
    json_object_set_new(values, "out", json_string_nocheck(out));
    json_object_set_new(values, "design", json_string_nocheck(design_file));
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (char **word = command; *word; word++) {
        g_autofree char *filled = fill_word(*word, values);
        g_strv_builder_add(words, filled);
    }
    return g_strv_builder_end(words);
}

static void prepare_child(G_GNUC_UNUSED void *unused)
{
    system_follow_parent(SIGKILL);
}

static bool start_command(struct frame *frame, const struct renderer *renderer, const char *design_text,
                          GError **error)
{
    g_autofree char *out = scratch_path(frame, "out"), *log = scratch_path(frame, "log"),
                    *design = scratch_path(frame, "design");
    if (mentions(renderer->command, "design") && !g_file_set_contents(design, design_text, -1, error))
        return false;
    g_auto(GStrv) words = fill_in(renderer->command, json_object_get(frame->wanted, "design"), out, design);
    g_auto(GStrv) environment = g_environ_unsetenv(g_get_environ(), "CROWDTUNE_KEY");
    /* Without {out}, the picture is what the command prints. */
    const int flags = O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC;
    int messages = open(log, flags, 0600),
        printed = open(mentions(renderer->command, "out") ? log : out, flags, 0600);
    bool started = (messages >= 0 && printed >= 0) || FAIL_ERRNO(error, "write to", renderer->cache);
    started = started && g_spawn_async_with_fds(
                             NULL, words, environment, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                             prepare_child, NULL, &frame->pid, -1, printed, messages, error);
    close(messages);
    close(printed);
    return started;
}

void frame_begin(struct frame *frame, const struct renderer *renderer, json_t *wanted)
{
    g_autofree char *design = json_dumps(json_object_get(wanted, "design"), JSON_REAL_PRECISION(9));
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, design, -1);
    *frame = (struct frame){.wanted = json_incref(wanted),
                            .path = g_strdup_printf("%s/%s.%s", renderer->cache, digest, renderer->ending),
                            .deadline = g_get_monotonic_time() + renderer->timeout * G_TIME_SPAN_SECOND};
    g_autoptr(GError) failure = NULL;
    if (access(frame->path, F_OK) != 0 && !start_command(frame, renderer, design, &failure))
        frame->problem = g_strdup(failure->message);
}

/* What went wrong, with the end of what the command said. */
static char *explain(const struct frame *frame, const char *program, const char *fault)
{
    g_autofree char *log = scratch_path(frame, "log"), *said = NULL;
    size_t size = 0;
    g_file_get_contents(log, &said, &size, NULL);
    g_autofree char *end =
        text_plain(said ? g_strstrip(said + (size > QUOTED_BYTES ? size - QUOTED_BYTES : 0)) : "");
    g_autofree char *name = g_filename_display_basename(program);
    return g_strdup_printf("%s %s%s%s", name, fault, *end ? ": " : ".", end);
}

bool frame_has_ended(struct frame *frame, const struct renderer *renderer)
{
    int status = 0;
    bool late = g_get_monotonic_time() > frame->deadline;
    if (!frame->pid)
        return true;
    if (waitpid(frame->pid, &status, WNOHANG) == 0) {
        if (late)
            kill(frame->pid, SIGKILL);
        return false;
    }
    frame->pid = 0;
    g_autofree char *out = scratch_path(frame, "out"), *fault = NULL;
    struct stat picture;
    if (status != 0)
        fault = late                ? g_strdup_printf("took more than %d s", renderer->timeout)
                : WIFEXITED(status) ? g_strdup_printf("ended with status %d", WEXITSTATUS(status))
                                    : g_strdup_printf("was killed (%s)", g_strsignal(WTERMSIG(status)));
    else if (stat(out, &picture) != 0 || picture.st_size == 0 || rename(out, frame->path) != 0)
        fault = g_strdup("wrote no picture");
    if (fault)
        frame->problem = explain(frame, renderer->command[0], fault);
    return true;
}

void frame_clear(struct frame *frame)
{
    if (frame->pid) {
        kill(frame->pid, SIGKILL);
        waitpid(frame->pid, NULL, 0);
    }
    const char *const roles[] = {"out", "log", "design"};
    for (size_t i = 0; frame->path && i < G_N_ELEMENTS(roles); i++) {
        g_autofree char *path = scratch_path(frame, roles[i]);
        unlink(path);
    }
    json_decref(frame->wanted);
    g_free(frame->path);
    g_free(frame->problem);
    *frame = (struct frame){0};
}
