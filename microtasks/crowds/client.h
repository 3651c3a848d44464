/* Calls to a crowd platform. An error's code tells what became of the call: ERROR_INVALID, it was refused;
 * ERROR_UNAVAILABLE, it was not carried out and can be made again; ERROR_UNCLEAR, it may have been carried
 * out. Messages hold no key and no participant's id. */
#ifndef MICROTASKS_CROWDS_CLIENT_H
#define MICROTASKS_CROWDS_CLIENT_H

#include "common/fetch.h"
#include "common/json.h"

struct client {
    const char *label;
    char *base_url, *key, *key_header;
    long status;        /* of the last reply */
    int retry_after_ms; /* what it asked for */
};

/* Read the data folder's secret.key, which takes root's privileges. */
bool client_read_secret(GError **error);

/* A sealed key or secret, or NULL. The caller frees it. */
char *client_unseal(const char *sealed, GError **error);

/* Whether the fakes stand in for the platforms. */
bool client_is_fake(void);

/* `live`, or the fakes' address and then `fake`. The caller frees it. */
char *client_url(const char *live, const char *fake);

int client_timeout_ms(void);

/* Returns the reply, which is JSON's null if it is empty, or NULL on failure. Takes `body`, which may be
 * NULL. `action` completes "could not …". Each %s of the path stands for an id, and is escaped. */
json_t *client_call(struct client *client, GError **error, const char *action, const char *method,
                    json_t *body, const char *path, ...) G_GNUC_PRINTF(6, 7);

/* Whether client_call succeeded, where its reply is of no interest. Takes it. */
bool client_done(json_t *reply);

/* Fail unless a reply had what we need. Whatever the call asked for may have been done all the same. */
bool client_expect(const struct client *client, bool had_it, const char *what, GError **error);

/* A platform's words without keys or ids, and not too long. The caller frees them. */
char *client_scrub(const char *text, const char *key);

#endif
