/* Samples of a study that keep each worker's answers together, since a taste belongs to a worker. */
#ifndef BO_SAMPLE_H
#define BO_SAMPLE_H

#include "answers.h"

/* Make a view of the answers of the wanted workers (all if NULL) who are not excluded, numbered anew from 0.
 * It is thinned to about `most_rows` observed designs: first to fewer answers a worker, then to fewer
 * workers. It borrows the rest: free only view->items. */
enum bo_status bo_answers_sample(const struct bo_answers *answers, const bool *wanted, size_t most_rows,
                                 struct bo_answers *view);

#endif
