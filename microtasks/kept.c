#include "microtasks/kept.h"

enum {
    WORTH_KEEPING = 2000, /* answers */
    KEPT_SECONDS = 30
};

static struct kept {
    struct reading reading;
    int64_t study, edition, used_at;
    int connection; /* the next may be to a database that has been restored */
} large, small;

static void forget(struct kept *kept)
{
    bo_answers_free(kept->reading.answers);
    *kept = (struct kept){0};
}

/* Forget what is not the beginning of this study's answers. */
static bool check_edition(struct kept *kept, PGconn *db, int64_t id, GError **error)
{
    g_autoptr(PGresult) row = db_fetch(db, DB_QUERY("answers_edition", db_pass_integer(id)), error);
    if (!row)
        return false;
    int64_t edition = db_integer(db_field(row, 0, 0));
    if (kept->study != id || kept->edition != edition || kept->connection != PQbackendPID(db)) {
        forget(kept);
        *kept = (struct kept){.study = id, .edition = edition, .connection = PQbackendPID(db)};
    }
    return true;
}

const struct bo_answers *kept_answers(PGconn *db, int64_t id, const struct study *study, size_t *workers,
                                      GError **error)
{
    forget(&small);
    struct kept *kept = study->answers < WORTH_KEEPING ? &small : &large;
    if ((kept == &large && !check_edition(kept, db, id, error)) ||
        !load_further_answers(db, id, study, &kept->reading, error))
        forget(kept);
    kept->used_at = g_get_monotonic_time();
    *workers = kept->reading.workers;
    return kept->reading.answers;
}

void kept_expire(void)
{
    forget(&small);
    if (g_get_monotonic_time() - large.used_at > KEPT_SECONDS * G_TIME_SPAN_SECOND)
        forget(&large);
}
