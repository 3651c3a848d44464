/* One job's dealings with a paid platform. */
#ifndef MICROTASKS_PAID_SESSION_H
#define MICROTASKS_PAID_SESSION_H

#include "microtasks/crowds/platform.h"
#include "microtasks/jobs.h"

typedef struct {
    struct job *job;
    int64_t study;
    json_t *facts; /* from the SQL function load_posting */
    const struct platform *platform;
    struct client client;
    struct posting posting;
    GStringChunk *texts; /* the posting's */
} Session;

/* `load` names the SQL function that gives the facts of the job's target. Fails with ERROR_NOT_FOUND if there
 * are none, and with ERROR_INVALID if there is no key to use. */
bool session_open(Session *session, struct job *job, const char *load, GError **error);

/* Passes on to the job how long the platform asked us to wait. */
void session_clear(Session *session);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Session, session_clear)

/* Fail with ERROR_INVALID unless workers on the internet can reach this very service, over https. */
bool session_check_public_url(const Session *session, GError **error);

/* Send the next bonus that has been confirmed, or see whether it has arrived. */
bool bonus_advance(Session *session, GError **error);

#endif
