/* The stored answers, as the rest of the library reads them. */
#ifndef BO_ANSWERS_H
#define BO_ANSWERS_H

#include "bo.h"

enum {
    BO_RATINGS = 5
};

struct bo_answer {
    struct bo_task task; /* its points are this answer's own */
    size_t worker;
    double value;
    uint64_t key;     /* equal for tasks that are the same or each other's mirror image */
    double earlier;   /* the worker's last value on this task, as seen from this side; NaN if there is none */
    float elapsed_ms; /* NaN if unknown */
    float explored;   /* the stretch of the slider that the handle covered; NaN if unknown */
};

struct bo_answers {
    size_t parameters;
    size_t workers; /* one more than the highest number of a worker who answered */
    size_t count, capacity;
    struct bo_answer *items;
    size_t *latest; /* a hash table, of twice the capacity, from worker and key to 1 + an answer's index */
    size_t flags;   /* how many workers `excluded` covers */
    bool *excluded;
};

/* A hash of the set of excluded workers; 0 if it is empty. */
uint64_t bo_exclusions(const struct bo_answers *answers);

static inline bool bo_excluded(const struct bo_answers *answers, size_t worker)
{
    return worker < answers->flags && answers->excluded[worker];
}

/* Make a view of at most `most` answers, evenly spread. It borrows the rest: free only view->items. */
enum bo_status bo_answers_thin(const struct bo_answers *answers, size_t most, struct bo_answers *view);

#endif
