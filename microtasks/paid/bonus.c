/* Paying a bonus at most once. Its ledger entry is marked as sent before the call is made, and goes back only
 * when the platform has clearly not acted. From then on the platform's books are watched, and the owner is
 * told if the money does not show. */
#include "microtasks/paid/session.h"

static bool move(const Session *session, const json_t *bonus, const char *from, const char *to,
                 int64_t expected, const char *problem, bool *moved, GError **error)
{
    return db_fetch_flag(session->job->db,
                         DB_QUERY("move_bonus", db_pass_integer(member_integer(bonus, "entry")),
                                  db_pass_text(from), db_pass_text(to), db_pass_integer(expected),
                                  db_pass_text(problem)),
                         moved, error);
}

static bool send_once(Session *session, const json_t *bonus, int64_t paid, GError **error)
{
    int64_t expected =
        paid + member_integer(bonus, "amount") * json_array_size(json_object_get(bonus, "recipients"));
    bool ours;
    /* A batch's price was fixed when it was set up. Any other may have risen. */
    if (!member_text(bonus, "batch")) {
        json_auto_t *today =
            session->platform->price_bonus(&session->client, &session->posting, bonus, error);
        if (!today)
            return false;
        if (member_integer(today, "total") > member_integer(bonus, "total"))
            return move(session, bonus, "planned", "refused", expected, "its fee has risen since the quote.",
                        &ours, error);
    }
    if (!move(session, bonus, "planned", "sent", expected, NULL, &ours, error) || !ours)
        return *error == NULL;
    g_autoptr(GError) failure = NULL;
    if (session->platform->pay_bonus(&session->client, &session->posting, bonus, &failure))
        return true;
    bool key_is_bad = session->client.status == 401;
    if (failure->code == ERROR_INVALID && !key_is_bad)
        return move(session, bonus, "sent", "refused", expected, failure->message, &ours, error);
    if (failure->code != ERROR_UNCLEAR &&
        !move(session, bonus, "sent", "planned", expected, NULL, &ours, error))
        return false;
    return FAIL(error, failure->code, "%s", failure->message);
}

bool bonus_advance(Session *session, GError **error)
{
    json_auto_t *bonus = NULL;
    int64_t paid;
    if (!db_fetch_json(session->job->db, DB_QUERY("next_bonus", db_pass_integer(session->study)), &bonus,
                       error) ||
        !bonus || !session->platform->paid_bonuses(&session->client, &session->posting, bonus, &paid, error))
        return *error == NULL;
    if (!member_flag(bonus, "sent"))
        return send_once(session, bonus, paid, error);
    int64_t expected = member_integer(bonus, "expected");
    bool moved;
    return (paid < expected && !member_flag(bonus, "overdue")) ||
           move(session, bonus, "sent", paid < expected ? "unclear" : "done", expected, NULL, &moved, error);
}
