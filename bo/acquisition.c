#include "acquisition.h"

enum bo_status bo_next_slider(const struct bo_model *model, gsl_rng *rng, struct bo_task *task)
{
    enum bo_status status = model->method == BO_CLASSIC ? bo_classic_task(model, rng, task)
                                                        : bo_adaptive_task(model, true, rng, task);
    if (status || task->type == BO_PAIR)
        return status;
    task->start = gsl_rng_uniform(rng); /* at random, so that leaving the handle alone can be noticed */
    return BO_OK;
}
