#include "cli/serve/signals.h"

#include <signal.h>

#include <glib.h>

static sigset_t held;
static bool stopping;

void signals_hold(void)
{
    const int handled[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGCHLD};
    for (size_t i = 0; i < G_N_ELEMENTS(handled); i++)
        sigaddset(&held, handled[i]);
    /* Under nohup, losing the terminal is no reason to stop. */
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler == SIG_IGN)
        sigdelset(&held, SIGHUP);
    sigprocmask(SIG_BLOCK, &held, NULL);
    signal(SIGPIPE, SIG_IGN);
}

bool signals_carry_on(int ms)
{
    int signal = sigtimedwait(&held, NULL, &(struct timespec){ms / 1000, ms % 1000 * 1000000L});
    stopping |= signal > 0 && signal != SIGCHLD;
    return !stopping;
}
