#include "cli/serve/child.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/system.h"

enum {
    POLL_MS = 5
};

void child_clear(struct child *child)
{
    g_strfreev(child->arguments);
    g_free(child->folder);
    g_free(child->log);
}

static bool become(const struct child *child, GError **error)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setsid();
    dup2(child->input ? child->input : open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    int log = child->log ? open(child->log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600) : STDERR_FILENO;
    if (log < 0)
        return FAIL_ERRNO(error, "open", child->log);
    if (child->unprivileged && !system_drop_privileges(error))
        return false;
    if (chdir(child->folder) != 0)
        return FAIL(
            error, ERROR_INTERNAL,
            "the user %s can't enter %s (%s). Set CROWDTUNE_DATA to a folder that this user can reach",
            g_get_user_name(), child->folder, g_strerror(errno));
    system_follow_parent(child->stop_signal);
    if (child->preload)
        g_setenv("LD_PRELOAD", child->preload, true);
    dup2(child->output ? child->output : log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    execvp(child->arguments[0], child->arguments);
    return FAIL_ERRNO(error, "run", child->arguments[0]);
}

bool child_start(struct child *child, GError **error)
{
    if (child->tidy)
        child->tidy(child);
    pid_t pid = fork();
    if (pid == 0) {
        GError *failure = NULL;
        become(child, &failure);
        log_line("%s", failure->message);
        _exit(EXIT_FAILURE);
    }
    child->pid = MAX(pid, 0);
    return pid > 0 || FAIL_ERRNO(error, "start", child->name);
}

bool child_run(struct child *child, GError **error)
{
    int status;
    if (!child_start(child, error))
        return false;
    if (waitpid(child->pid, &status, 0) > 0 && status == 0)
        return true;
    return child->log ? FAIL(error, ERROR_INTERNAL, "%s failed. Its output is in %s", child->name, child->log)
                      : FAIL(error, ERROR_INTERNAL, "%s failed", child->name);
}

static void kill_group(struct child *child)
{
    kill(child->pid, SIGKILL); /* it may not have made its group yet */
    kill(-child->pid, SIGKILL);
    waitpid(child->pid, NULL, 0);
    while (waitpid(-child->pid, NULL, 0) > 0)
        continue;
    child->pid = 0;
}

bool child_has_ended(struct child *child)
{
    /* It stays a zombie, which keeps its id from being used again, until its group has been killed. */
    siginfo_t ended = {0};
    if (child->pid == 0 || waitid(P_PID, child->pid, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 ||
        ended.si_pid == 0)
        return false;
    kill_group(child);
    return true;
}

void child_stop(struct child *child)
{
    if (child->pid == 0)
        return;
    kill(child->pid, child->stop_signal);
    for (int waited = 0; waited < child->patience_ms; waited += POLL_MS) {
        if (child_has_ended(child))
            return;
        g_usleep(POLL_MS * 1000);
    }
    kill_group(child);
}
