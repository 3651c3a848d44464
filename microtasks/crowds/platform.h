/* A platform through which crowdtune recruits and pays workers. Each has a file here, and a row in
 * microtasks/paid/session.c. Amounts are in minor units, and errors are as in client.h. */
#ifndef MICROTASKS_CROWDS_PLATFORM_H
#define MICROTASKS_CROWDS_PLATFORM_H

#include "microtasks/crowds/client.h"

/* What is offered to workers. It borrows its text. */
struct posting {
    const char *id; /* the platform's; NULL until the draft exists */
    const char *internal_name, *title, *description, *url, *code;
    const char *workspace, *project;
    json_t *filters; /* NULL for none */
    int64_t reward;
    int minutes, places;
};

enum posting_status {
    POSTING_DRAFTED,
    POSTING_LIVE,
    POSTING_PAUSED,
    POSTING_CLOSED,
    POSTING_CHANGING, /* between two of these, or in one that we don't know */
};

/* A submission is {ticket, participant, status}, with a status that the table `submission` allows. */
struct platform {
    const char *name, *label;
    const char *live_url, *fake_path, *key_header;

    /* {currency, balance, workspace, project}. The posting names the last two, if the owner has chosen. */
    json_t *(*account)(struct client *client, const struct posting *posting, GError **error);
    /* What posting->places cost, fees included. */
    bool (*price)(struct client *client, const struct posting *posting, int64_t *cost, GError **error);

    /* Sets *id to the draft with the posting's internal name, or leaves it NULL. The caller frees it. */
    bool (*find)(struct client *client, const struct posting *posting, char **id, GError **error);
    bool (*create)(struct client *client, const struct posting *posting, char **id, GError **error);
    bool (*read)(struct client *client, const struct posting *posting, enum posting_status *status,
                 int *places, GError **error);
    bool (*move)(struct client *client, const struct posting *posting, enum posting_status from,
                 enum posting_status to, GError **error);
    /* Make posting->places the total. */
    bool (*set_places)(struct client *client, const struct posting *posting, GError **error);
    /* Where a finished worker is sent, or NULL to have them type the code. The caller frees it. */
    char *(*way_back)(const struct posting *posting);

    /* Append all the posting's submissions to `list`. */
    bool (*submissions)(struct client *client, const struct posting *posting, json_t *list, GError **error);
    /* Append the posting's submission with this ticket, if there is one. NULL where that can't be asked. */
    bool (*verify)(struct client *client, const struct posting *posting, const char *ticket, json_t *list,
                   GError **error);
    bool (*approve)(struct client *client, const struct posting *posting, const json_t *submission,
                    GError **error);

    /* A bonus is {amount, recipients: [submission], batch}. Pricing pays nothing, and returns {total, batch}.
     */
    json_t *(*price_bonus)(struct client *client, const struct posting *posting, const json_t *bonus,
                           GError **error);
    /* Calling this twice pays twice. */
    bool (*pay_bonus)(struct client *client, const struct posting *posting, const json_t *bonus,
                      GError **error);
    /* The sum of all bonuses that its recipients have had in this posting. */
    bool (*paid_bonuses)(struct client *client, const struct posting *posting, const json_t *bonus,
                         int64_t *paid, GError **error);
};

extern const struct platform platform_prolific, platform_connect;

/* No listing is this long, unless a platform's paging goes round in circles. */
enum {
    MOST_PAGES = 5000
};

#endif
