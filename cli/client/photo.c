/* crowdtune photo: the whole job, from a file to a file. */
#include <sys/stat.h>
#include <unistd.h>

#include "cli/client/course.h"
#include "cli/client/terminal.h"

enum {
    ANSWERS_ALONE = 30
};

/* Before any answer is collected, let alone paid for. */
static bool check_output(const char *input, const char *output, GError **error)
{
    struct stat from, to;
    if (!output)
        return FAIL(error, ERROR_USAGE, "name the file for the result with -o");
    if (stat(input, &from) == 0 && stat(output, &to) == 0 && from.st_dev == to.st_dev &&
        from.st_ino == to.st_ino)
        return FAIL(error, ERROR_USAGE, "%s is the photo itself, which would be lost", output);
    g_autofree char *folder = g_path_get_dirname(output);
    return course_format(output, error) &&
           (access(folder, W_OK) == 0 || FAIL_ERRNO(error, "write to", folder));
}

static json_t *describe(const struct invocation *in, const json_t *asset)
{
    const char *crowd = in->crowd ? in->crowd : "me";
    int answers = in->answers ? in->answers : g_str_equal(crowd, "me") ? ANSWERS_ALONE : 0;
    g_autofree char *name = g_filename_display_basename(in->operands[0]);
    g_autofree char *goal = in->goal ? g_utf8_make_valid(in->goal, -1) : NULL;
    return json_pack("{ss s{ss sO} s{ss} ss* s{so*}}", "name", name, "subject", "kind", "photo", "asset",
                     json_object_get(asset, "id"), "crowd", "platform", crowd, "goal", goal, "budget",
                     "answers", answers ? json_integer(answers) : NULL);
}

bool command_photo(const struct invocation *in, GError **error)
{
    json_auto_t *asset =
        check_output(in->operands[0], in->output, error) ? course_upload(in, in->operands[0], error) : NULL;
    json_auto_t *draft = asset ? api_call(in, error, "POST", describe(in, asset), "/studies") : NULL;
    json_auto_t *study = draft ? course_start(in, draft, 0, error) : NULL;
    if (!study || !course_invite(in, study, error))
        return false;
    terminal_say("It goes on if you stop this command. `crowdtune result %s -o FILE` saves the best so far.",
                 member_text(study, "id"));
    json_auto_t *finished = course_watch(in, study, error);
    return finished && course_save_result(in, finished, error);
}
