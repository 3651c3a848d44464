/* The engine: one process for each lane, started again if it dies. */
#include <malloc.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <gsl/gsl_errno.h>
#include <sodium.h>

#include "common/system.h"
#include "microtasks/crowds/client.h"
#include "microtasks/decoder.h"
#include "microtasks/lane.h"

enum {
    RESTART_MS = 200,
    BACKGROUND_NICENESS = 10
};

/* Two where one slow job, such as a huge study's fit, should not hold up the others of its kind. */
static const struct post lanes[] = {
    {.lane = LANE_FIT},     {.lane = LANE_FIT, .small_only = true},
    {.lane = LANE_LEARN},   {.lane = LANE_LEARN, .small_only = true},
    {.lane = LANE_PREVIEW}, {.lane = LANE_PREVIEW},
    {.lane = LANE_RECRUIT}, {.lane = LANE_RECRUIT},
    {.lane = LANE_ASK},     {.lane = LANE_ASK},
    {.lane = LANE_QUICK},   {.lane = LANE_EXPORT},
    {.lane = LANE_GROUPS},
};

static pid_t start_lane(struct post *post)
{
    pid_t pid = fork();
    if (pid != 0)
        return pid;
    system_follow_parent(SIGKILL);
    if ((post->lane == LANE_LEARN || post->lane == LANE_GROUPS) && nice(BACKGROUND_NICENESS) < 0)
        log_line("could not lower the priority of slow learning; going on");
    lane_run(post);
}

int main(void)
{
    g_autoptr(GError) error = NULL;
    g_set_prgname("crowdtune engine");
    gsl_set_error_handler_off();
    if (sodium_init() < 0 || !decoder_open(&error) || !client_read_secret(&error) ||
        !system_drop_privileges(&error)) {
        log_line("%s", error ? error->message : "libsodium failed");
        return EXIT_FAILURE;
    }
    system_follow_parent(SIGKILL);
    /* Each fit takes and frees the same few megabytes. Keeping them spares it the page faults. */
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 32 << 20);

    struct post *posts = mmap(NULL, sizeof lanes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (posts == MAP_FAILED) {
        log_line("could not share memory with the lanes: %s", g_strerror(errno));
        return EXIT_FAILURE;
    }
    memcpy(posts, lanes, sizeof lanes);
    pid_t pids[G_N_ELEMENTS(lanes)] = {0};
    for (;; g_usleep(RESTART_MS * 1000)) {
        for (size_t i = 0; i < G_N_ELEMENTS(lanes); i++) {
            if (pids[i] > 0 && waitpid(pids[i], &posts[i].status, WNOHANG) == 0)
                continue;
            if (pids[i] > 0)
                log_line("a lane ended with status %d; starting it again", posts[i].status);
            pids[i] = start_lane(&posts[i]);
        }
        waitid(P_ALL, 0, &(siginfo_t){0}, WEXITED | WNOWAIT);
    }
}
