/* The engine: one process for each lane, started again if it dies. */
#include <malloc.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include <gsl/gsl_errno.h>
#include <sodium.h>

#include "common/system.h"
#include "microtasks/decoder.h"
#include "microtasks/lane.h"

enum {
    MOST_FIT_LANES = 4,
    RESTART_MS = 200,
    BACKGROUND_NICENESS = 10
};

static pid_t start_lane(enum lane lane)
{
    pid_t pid = fork();
    if (pid != 0)
        return pid;
    system_follow_parent(SIGKILL);
    if (lane == LANE_LEARN && nice(BACKGROUND_NICENESS) < 0)
        log_line("could not lower the priority of slow learning; going on");
    lane_run(lane);
}

int main(void)
{
    g_autoptr(GError) error = NULL;
    g_set_prgname("crowdtune engine");
    gsl_set_error_handler_off();
    if (sodium_init() < 0 || !decoder_open(&error) || !system_drop_privileges(&error)) {
        log_line("%s", error ? error->message : "libsodium failed");
        return EXIT_FAILURE;
    }
    system_follow_parent(SIGKILL);
    /* Each fit takes and frees the same few megabytes. Keeping them spares it the page faults. */
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 32 << 20);

    /* At least two for fits, so that a huge study does not hold up a small one. */
    struct {
        enum lane lane;
        pid_t pid;
    } processes[4 + MOST_FIT_LANES] = {{LANE_QUICK, 0}, {LANE_LEARN, 0}, {LANE_PREVIEW, 0}, {LANE_EXPORT, 0}};
    size_t count = 4 + CLAMP(g_get_num_processors(), 2, MOST_FIT_LANES);
    for (pid_t ended = 0;; g_usleep(RESTART_MS * 1000)) {
        for (size_t i = 0; i < count; i++)
            if (processes[i].pid <= 0 || processes[i].pid == ended)
                processes[i].pid = start_lane(processes[i].lane);
        int status = 0;
        ended = wait(&status);
        log_line("a lane ended with status %d; starting it again", status);
    }
}
