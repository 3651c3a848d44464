#include "web/password.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/resource.h>

#include <sodium.h>

#include "web/address.h"

enum {
    MOST_WAITING = 500, /* twice what the rate limit lets one address send at once */
    POLL_MS = 5,
    NICENESS = 5
};

struct job {
    struct call *call; /* NULL once its caller has left */
    char *address;
    unsigned turn; /* how many from its address were waiting before it */
    char *guess, *stored, *chosen;
    char hash[crypto_pwhash_STRBYTES];
    bool matched, failed;
    atomic_bool done;
};

static GQueue waiting;
static struct job *running;
static pthread_t thread;

static void free_secret(char *secret)
{
    if (secret)
        sodium_memzero(secret, strlen(secret));
    g_free(secret);
}

static void job_release(void *context)
{
    struct job *job = context;
    job->call = NULL;
    if (job == running)
        return;
    g_queue_remove(&waiting, job);
    free_secret(job->guess);
    free_secret(job->chosen);
    g_free(job->stored);
    g_free(job->address);
    g_free(job);
}

static bool hash(struct job *job, const char *password)
{
    return crypto_pwhash_str(job->hash, password, strlen(password), crypto_pwhash_OPSLIMIT_INTERACTIVE,
                             crypto_pwhash_MEMLIMIT_INTERACTIVE) == 0;
}

static void *work(void *context)
{
    struct job *job = context;
    setpriority(PRIO_PROCESS, 0, NICENESS); /* on Linux, of this thread alone */
    if (job->guess && !job->stored)
        job->failed = !hash(job, job->guess);
    else
        job->matched =
            !job->guess || crypto_pwhash_str_verify(job->stored, job->guess, strlen(job->guess)) == 0;
    if (job->matched && job->chosen)
        job->failed = !hash(job, job->chosen);
    job->done = true;
    return NULL;
}

/* The thread blocks every signal, since Kore's are meant to interrupt its event loop. */
static bool start_thread(struct job *job)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create(&thread, NULL, work, job) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

static void finish(struct job *job)
{
    if (!job->call) {
        job_release(job);
        return;
    }
    if (job->failed)
        error_set(&job->call->error, ERROR_INTERNAL,
                  "could not hash a password, for want of memory or of a thread");
    call_resume(job->call);
}

/* Runs every few milliseconds while there is work. */
static void advance(G_GNUC_UNUSED void *unused, G_GNUC_UNUSED uint64_t now)
{
    if (running && running->done) {
        pthread_join(thread, NULL);
        finish(g_steal_pointer(&running));
    }
    while (!running && (running = g_queue_pop_head(&waiting)) && !start_thread(running)) {
        running->failed = true;
        finish(g_steal_pointer(&running));
    }
    if (running)
        kore_timer_add(advance, POLL_MS, NULL, KORE_TIMER_ONESHOT);
}

/* Addresses take turns, so a flood from one delays another's sign-in by one hash. */
static void enqueue(struct job *job)
{
    for (GList *link = waiting.head; link; link = link->next)
        job->turn += g_str_equal(((struct job *)link->data)->address, job->address);
    GList *ahead = waiting.tail;
    while (ahead && ((struct job *)ahead->data)->turn > job->turn)
        ahead = ahead->prev;
    g_queue_insert_after(&waiting, ahead, job);
}

/* Keyboards differ in how they compose a letter with an accent. */
static char *normal(const char *password)
{
    return password ? g_utf8_normalize(password, -1, G_NORMALIZE_NFKC) : NULL;
}

void password_work(struct call *call, const char *guess, const char *stored, const char *chosen,
                   call_step *then)
{
    if (waiting.length >= MOST_WAITING) {
        error_set(&call->error, ERROR_TOO_MANY,
                  "Too many people are signing in just now. Try again in a moment.");
        return;
    }
    struct job *job = g_new0(struct job, 1);
    *job = (struct job){.call = call,
                        .address = address_of(call),
                        .guess = normal(guess),
                        .stored = g_strdup(stored),
                        .chosen = normal(chosen)};
    call_keep(call, job, job_release);
    call_suspend(call, then);
    enqueue(job);
    if (!running)
        advance(NULL, 0);
}

bool password_matched(const struct call *call)
{
    return ((const struct job *)call->state)->matched;
}

const char *password_new_hash(const struct call *call)
{
    return ((const struct job *)call->state)->hash;
}
