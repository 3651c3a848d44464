#include "microtasks/decoder.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>

#include "common/system.h"
#include "microtasks/files.h"

static int program = -1;

bool decoder_open(GError **error)
{
    g_autofree char *path = system_path("lib/decoder");
    program = open(path, O_RDONLY | O_CLOEXEC);
    return program >= 0 || FAIL_ERRNO(error, "open", path);
}

static _Noreturn void become_decoder(const char *const *arguments, const int files[3], int reason)
{
    /* Move everything clear of the numbers that are about to be overwritten. */
    int executable = fcntl(program, F_DUPFD_CLOEXEC, DECODER_END), moved[DECODER_END];
    for (int i = DECODER_INPUT; i < DECODER_END; i++)
        moved[i] =
            fcntl(i == DECODER_REASON ? reason : files[i - DECODER_INPUT], F_DUPFD_CLOEXEC, DECODER_END);
    for (int i = DECODER_INPUT; i < DECODER_END; i++)
        dup2(moved[i], i);
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    for (int i = 0; i < DECODER_INPUT; i++)
        dup2(nothing, i);
    system_follow_parent(SIGKILL);
    fexecve(executable, (char *const *)arguments, (char *const[]){NULL});
    dprintf(DECODER_REASON, "%s", g_strerror(errno));
    _exit(EXIT_FAILURE);
}

bool decoder_run(const char *const *arguments, const int files[3], GError **error)
{
    g_auto(Descriptor) reason = file_scratch(error);
    if (reason < 0)
        return false;
    pid_t child = fork();
    if (child == 0)
        become_decoder(arguments, files, reason);
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        return FAIL_ERRNO(error, "run", "the decoder");
    if (status == 0)
        return true;

    char said[1000] = "";
    if (pread(reason, said, sizeof said - 1, 0) < 0)
        return FAIL_ERRNO(error, "read", "the decoder's reason");
    if (WIFEXITED(status) && WEXITSTATUS(status) == DECODER_REFUSED)
        return FAIL(error, ERROR_INVALID, "%s", said);
    /* Being told to stop says nothing about the file. */
    if (WIFEXITED(status) || WTERMSIG(status) == SIGTERM || WTERMSIG(status) == SIGKILL)
        return FAIL(error, ERROR_INTERNAL, "the decoder ended with status %d: %s", status, said);
    return FAIL(error, ERROR_INVALID, "The file is damaged, or takes too much memory or time to read (%s).",
                g_strsignal(WTERMSIG(status)));
}
