#include "sample.h"

#include <math.h>
#include <stdlib.h>

#include "observations.h"

static const double TELLING_ROWS = 160; /* enough of one worker's to show their taste and their habit */

struct quota {
    double rows;   /* of all the worker's answers */
    double rate;   /* the share of them to take */
    double credit; /* one is taken whenever this reaches 1 */
    size_t number; /* in the view */
};

/* Returns the number of workers taken. */
static size_t allot(struct quota *quotas, size_t workers, double most_rows)
{
    double rows = 0, active = 0, capped = 0, credit = 0.5;
    for (size_t w = 0; w < workers; w++) {
        rows += quotas[w].rows;
        active += quotas[w].rows > 0;
    }
    double cap = rows <= most_rows ? rows : fmax(TELLING_ROWS, most_rows / active);
    for (size_t w = 0; w < workers; w++)
        capped += fmin(quotas[w].rows, cap);
    size_t taken = 0;
    for (struct quota *quota = quotas; quota < quotas + workers; quota++) {
        if (quota->rows == 0 || (credit += most_rows / capped) < 1)
            continue;
        credit--;
        *quota = (struct quota){quota->rows, cap / quota->rows, 0.5, taken++};
    }
    return taken;
}

enum bo_status bo_answers_sample(const struct bo_answers *answers, const bool *wanted, size_t most_rows,
                                 struct bo_answers *view)
{
    *view = (struct bo_answers){.parameters = answers->parameters};
    struct quota *quotas = calloc(answers->workers + 1, sizeof *quotas);
    view->items = quotas ? malloc((answers->count + 1) * sizeof *view->items) : NULL;
    if (!view->items) {
        free(quotas);
        return BO_ENOMEM;
    }
    const struct bo_answer *end = answers->items + answers->count;
    for (const struct bo_answer *answer = answers->items; answer < end; answer++)
        if ((!wanted || wanted[answer->worker]) && !bo_excluded(answers, answer->worker))
            quotas[answer->worker].rows += answer->task.type == BO_PAIR ? 2 : BO_TICKS;
    view->workers = allot(quotas, answers->workers, most_rows);
    for (const struct bo_answer *answer = answers->items; answer < end; answer++) {
        struct quota *quota = &quotas[answer->worker];
        if ((quota->credit += quota->rate) < 1)
            continue;
        quota->credit--;
        view->items[view->count] = *answer;
        view->items[view->count++].worker = quota->number;
    }
    free(quotas);
    return BO_OK;
}
