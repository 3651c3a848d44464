/* The hooks that Kore calls in this module, besides the two that config/kore.conf names. */
#include <sys/syscall.h>

#include <gsl/gsl_errno.h>
#include <sodium.h>

#include "common/system.h"
#include "web/connections.h"
#include "web/handlers.h"
#include "web/pool.h"
#include "web/subjects.h"

#include <kore/seccomp.h>

/* What glibc, libpq, OpenBLAS and web/password.c's thread need beyond Kore's own list. */
KORE_SECCOMP_FILTER("crowdtune",
#ifdef __SANITIZE_ADDRESS__
                    BPF_STMT(BPF_RET + BPF_K, SECCOMP_RET_ALLOW),
#endif
                    KORE_SYSCALL_ALLOW(newfstatat), KORE_SYSCALL_ALLOW(uname), KORE_SYSCALL_ALLOW(getdents64),
                    KORE_SYSCALL_ALLOW(mremap), KORE_SYSCALL_ALLOW(faccessat2), KORE_SYSCALL_ALLOW(pread64),
                    KORE_SYSCALL_ALLOW(sysinfo), KORE_SYSCALL_ALLOW(getpeername),
                    KORE_SYSCALL_ALLOW(sendmmsg), KORE_SYSCALL_ALLOW(getegid), KORE_SYSCALL_ALLOW(getgid),
                    KORE_SYSCALL_ALLOW(gettid), KORE_SYSCALL_ALLOW(statfs), KORE_SYSCALL_DENY(mbind, ENOSYS),
                    KORE_SYSCALL_DENY(clone3, ENOSYS), KORE_SYSCALL_ALLOW(rseq),
                    KORE_SYSCALL_ALLOW(setpriority), KORE_SYSCALL_ALLOW(sched_getaffinity),
                    KORE_SYSCALL_DENY_ARG(socket, 0, AF_NETLINK, EACCES))

/* Runs once, before Kore forks and drops its privileges. */
void kore_parent_configure(G_GNUC_UNUSED int count, G_GNUC_UNUSED char **arguments)
{
    g_autoptr(GError) error = NULL;
    g_set_prgname("crowdtune web");
    setvbuf(stdout, NULL, _IOLBF, 0);
    gsl_set_error_handler_off();
    if (sodium_init() < 0 || !pages_load(&error) || !subjects_load(&error))
        fatal("could not start: %s", error ? error->message : "libsodium failed");
}

void kore_worker_configure(void)
{
    pool_start(events_announce);
    events_start();
    connections_start();
}

/* A worker holds nothing that needs saving, and its libraries' exit handlers can hang. */
void kore_worker_teardown(void)
{
    kore_msg_send(KORE_MSG_PARENT, KORE_MSG_SHUTDOWN, NULL, 0);
    _exit(EXIT_SUCCESS);
}
