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
};

struct bo_answers {
    size_t parameters;
    size_t workers; /* one more than the highest worker's number */
    size_t count, capacity;
    struct bo_answer *items;
};

/* Make a view of at most `most` answers, evenly spread. It borrows their points: free only view->items. */
enum bo_status bo_answers_thin(const struct bo_answers *answers, size_t most, struct bo_answers *view);

#endif
