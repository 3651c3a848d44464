#include "model.h"

#include <stdlib.h>
#include <string.h>

#include "acquisition.h"
#include "numeric.h"
#include "search.h"
#include "solver.h"

static const size_t SAMPLE = 5000;
static const size_t BEST_PROBES = 16;
static const size_t BEST_RESTARTS = 3;

enum bo_status bo_model_alloc(const struct bo_settings *settings, struct bo_model **model)
{
    if (settings->parameters < 1 || settings->parameters > BO_MAX_PARAMETERS ||
        (settings->method != BO_ADAPTIVE && settings->method != BO_CLASSIC))
        return BO_EINVAL;
    struct bo_shape shape = bo_prior_shape(settings);
    struct bo_model *made = calloc(1, sizeof *made);
    enum bo_status status =
        made ? bo_posterior_alloc(&shape, bo_prior_scales(settings->method), &made->posterior) : BO_ENOMEM;
    if (status) {
        bo_model_free(made);
        return status;
    }
    made->method = settings->method;
    memcpy(made->best, shape.start, sizeof made->best);
    *model = made;
    return BO_OK;
}

void bo_model_free(struct bo_model *model)
{
    if (!model)
        return;
    bo_posterior_free(model->posterior);
    free(model->verdicts);
    free(model);
}

/* A fit far from its mode takes many steps. In a large study, take those on a sample, which then stands for
 * all the answers. */
static enum bo_status approach(struct bo_model *model, const struct bo_observations *all)
{
    if (all->count < 2 * SAMPLE || all->count <= 2 * model->posterior->observed)
        return BO_OK;
    struct bo_answers sample;
    struct bo_observations observations = {0};
    enum bo_status status = bo_answers_thin(all->answers, SAMPLE + all->count / 20, &sample);
    if (!status)
        status = bo_observe(&sample, model->method, &observations);
    model->posterior->observed = 0;
    if (!status)
        status = bo_solve(model->posterior, &observations, NULL);
    model->posterior->observed = all->count;
    free(observations.items);
    free(sample.items);
    return status;
}

static enum bo_status find_best(struct bo_model *model, const struct bo_observations *observations)
{
    const struct bo_posterior *posterior = model->posterior;
    if (bo_classic_review(model, observations))
        return BO_OK;
    gsl_rng *rng = bo_rng_alloc(posterior->basis.shape.seed, observations->count);
    if (!rng)
        return BO_ENOMEM;
    struct bo_surface surface = {&posterior->basis, posterior->weights};
    struct bo_search search = bo_surface_search(&surface);
    enum bo_status status = bo_maximize(&search, rng, BEST_PROBES, BEST_RESTARTS, model->best);
    gsl_rng_free(rng);
    return status;
}

enum bo_status bo_model_fit(struct bo_model *model, const struct bo_answers *answers)
{
    const struct bo_posterior *last = model->posterior;
    if (answers->parameters != last->basis.shape.parameters)
        return BO_EINVAL;
    struct bo_model next = *model;
    next.posterior = NULL;
    next.workers = answers->workers;
    next.verdicts = calloc(answers->workers + 1, sizeof *next.verdicts);
    struct bo_observations observations = {0};
    enum bo_status status = next.verdicts ? bo_observe(answers, model->method, &observations) : BO_ENOMEM;
    if (!status)
        status = bo_posterior_copy(last, &next.posterior);
    if (!status) {
        next.excluded = bo_exclusions(answers);
        if (next.excluded != model->excluded) /* who looked careless may now be the crowd */
            next.posterior->observed = next.posterior->factored = 0;
        status = approach(&next, &observations);
    }
    if (!status)
        status = bo_solve(next.posterior, &observations, next.verdicts);
    if (!status)
        status = find_best(&next, &observations);
    if (!status && observations.excluded == observations.count)
        memcpy(next.best, last->basis.shape.start, sizeof next.best);
    free(observations.items);

    struct bo_model dropped = status ? next : *model;
    if (!status)
        *model = next;
    bo_posterior_free(dropped.posterior);
    free(dropped.verdicts);
    return status;
}

const double *bo_model_best(const struct bo_model *model)
{
    return model->best;
}

double bo_model_trust(const struct bo_model *model, size_t worker)
{
    return worker < model->workers ? model->verdicts[worker].trust : bo_workers_prior_trust();
}

unsigned bo_model_doubts(const struct bo_model *model, size_t worker)
{
    return worker < model->workers ? model->verdicts[worker].doubts : 0;
}
