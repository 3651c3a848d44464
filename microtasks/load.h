/* Reading a study and its answers from the database. Each returns NULL or false on failure. */
#ifndef MICROTASKS_LOAD_H
#define MICROTASKS_LOAD_H

#include "common/study.h"
#include "db/db.h"

typedef struct bo_answers Answers;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Answers, bo_answers_free)

enum load {
    LOAD_AIM, /* the model of the audience that the study aims at, or else the crowd's */
    LOAD_CROWD,
    LOAD_FOR_FITTING, /* the crowd's with the latest learned scales, or the prior in place of a stale one */
};

struct study *load_study(PGconn *db, int64_t id, enum load what, GError **error);

/* The answers that count, at least as many as the study had when it was loaded. Sets how many workers there
 * are. */
struct bo_answers *load_answers(PGconn *db, int64_t id, const struct study *study, size_t *workers,
                                GError **error);

/* The same in steps. A reading begins as zeros, and its `answers` are the caller's to free. */
struct reading {
    struct bo_answers *answers;
    size_t workers;
    int64_t last; /* the id of the latest */
};
bool load_further_answers(PGconn *db, int64_t id, const struct study *study, struct reading *reading,
                          GError **error);

struct bo_answers *load_own_answers(PGconn *db, int64_t id, const struct study *study, GError **error);

#endif
