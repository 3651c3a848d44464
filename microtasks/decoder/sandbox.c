#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <seccomp.h>

#include "microtasks/decoder/parts.h"

/* A 16-bit photo at the pixel limit that must be held whole takes 1.3 GB, and some decoders hold it twice. */
static const rlim_t MOST_MEMORY = (rlim_t)4 << 30;
enum {
    MOST_SECONDS = 300
}; /* well within a job's lease */

static const char *const allowed_calls[] = {
    "read",
    "pread64",
    "write",
    "writev",
    "lseek",
    "close",
    "dup",
    "fcntl",
    "fstat",
    "newfstatat",
    "ftruncate",
    "brk",
    "mmap",
    "mremap",
    "munmap",
    "mprotect",
    "madvise",
    "futex",
    "set_robust_list",
    "rseq",
    "sched_yield",
    "sched_getaffinity",
    "getpid",
    "gettid",
    "getrandom",
    "rt_sigaction",
    "rt_sigprocmask",
    "rt_sigreturn",
    "sigaltstack",
    "restart_syscall",
    "clock_gettime",
    "clock_nanosleep",
    "nanosleep",
    "sysinfo",
    "exit",
    "exit_group",
};

static bool filter_calls(scmp_filter_ctx filter)
{
    bool built = filter && seccomp_attr_set(filter, SCMP_FLTATR_CTL_TSYNC, 1) == 0;
    for (size_t i = 0; built && i < G_N_ELEMENTS(allowed_calls); i++)
        built =
            seccomp_rule_add(filter, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(allowed_calls[i]), 0) == 0;
    /* Threads but no processes: without clone3, whose flags a filter can't see, glibc falls back on clone. */
    return built && seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0) == 0 &&
           seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(clone), 1,
                            SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_THREAD, CLONE_THREAD)) == 0 &&
           seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(tgkill), 1, SCMP_A0(SCMP_CMP_EQ, getpid())) ==
               0 &&
           seccomp_load(filter) == 0;
}

bool sandbox_enter(GError **error)
{
    alarm(MOST_SECONDS);
#ifdef __SANITIZE_ADDRESS__
    const rlim_t memory = MAX(MOST_MEMORY, RLIM_INFINITY); /* the sanitizer reserves terabytes */
#else
    const rlim_t memory = MOST_MEMORY;
#endif
    /* A limit that is lower already stays. */
    setrlimit(RLIMIT_DATA, &(struct rlimit){memory, memory});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(EPERM));
    bool entered = filter_calls(filter);
    seccomp_release(filter);
    return entered || FAIL(error, ERROR_INTERNAL, "could not install the seccomp filter");
}
