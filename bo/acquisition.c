#include "acquisition.h"

#include "scout.h"

enum bo_status bo_next_slider(const struct bo_model *model, gsl_rng *rng, struct bo_task *task)
{
    enum bo_status status = BO_OK;
    if (model->method == BO_CLASSIC)
        status = bo_classic_task(model, rng, task);
    else if (!bo_scout(model, rng, task))
        status = bo_adaptive_task(model, true, rng, task);
    if (status || task->type == BO_PAIR)
        return status;
    task->start = gsl_rng_uniform(rng); /* at random, so that leaving the handle alone can be noticed */
    return BO_OK;
}
