#include "model.h"

#include <stdlib.h>
#include <string.h>

#include "acquisition.h"
#include "foresight.h"
#include "numeric.h"
#include "past.h"
#include "scout.h"
#include "search.h"
#include "solver.h"

static const size_t SAMPLE = 5000;
static const size_t BEST_PROBES = 16;
static const size_t BEST_RESTARTS = 3;
static const double START_ROUNDING = 1e-6; /* how far beyond a limit a start may be given */

static enum bo_status settle_start(const struct bo_settings *settings, struct bo_shape *shape)
{
    double given[BO_MAX_PARAMETERS];
    memcpy(given, shape->start, sizeof given);
    if (bo_nearest_allowed(settings, shape->start))
        return BO_EINVAL;
    bo_snap(&shape->space, given);
    bool moved = bo_distance(given, shape->start, shape->parameters) > START_ROUNDING;
    return moved && settings->start ? BO_EINVAL : BO_OK;
}

enum bo_status bo_model_alloc(const struct bo_settings *settings, struct bo_model **model)
{
    if (settings->parameters < 1 || settings->parameters > BO_MAX_PARAMETERS ||
        (settings->method != BO_ADAPTIVE && settings->method != BO_CLASSIC))
        return BO_EINVAL;
    struct bo_shape shape = bo_prior_shape(settings);
    if (settle_start(settings, &shape))
        return BO_EINVAL;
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
    free(model->past);
    free(model);
}

enum bo_status bo_model_copy(const struct bo_model *model, struct bo_model **copy)
{
    struct bo_model *made = malloc(sizeof *made);
    if (!made)
        return BO_ENOMEM;
    *made = *model;
    made->posterior = NULL;
    made->past = model->past ? bo_past_copy(model->past) : NULL;
    made->verdicts = calloc(model->workers + 1, sizeof *made->verdicts);
    if (!made->verdicts || (model->past && !made->past) ||
        bo_posterior_copy(model->posterior, &made->posterior)) {
        bo_model_free(made);
        return BO_ENOMEM;
    }
    if (model->workers)
        memcpy(made->verdicts, model->verdicts, model->workers * sizeof *made->verdicts);
    *copy = made;
    return BO_OK;
}

void bo_model_restart(struct bo_model *model, const struct bo_prior *prior)
{
    model->posterior->prior = *prior;
    bo_posterior_forget(model->posterior);
    free(model->past);
    model->past = NULL;
    model->foresight = 0;
    model->rounds = model->workers = model->excluded = 0;
}

void bo_model_random_design(const struct bo_model *model, gsl_rng *rng, double *design)
{
    struct bo_box box;
    bo_box_init(&box, bo_model_space(model), NULL, NULL);
    bo_random_design(bo_model_space(model), &box, model->posterior->basis.shape.start, rng, design);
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

enum bo_status bo_model_find_best(struct bo_model *model)
{
    const struct bo_posterior *posterior = model->posterior;
    gsl_rng *rng = bo_rng_alloc(posterior->basis.shape.seed, posterior->observed);
    if (!rng)
        return BO_ENOMEM;
    struct bo_surface surface = {&posterior->basis, posterior->weights};
    struct bo_search search = bo_surface_search(&surface);
    enum bo_status status = bo_maximize(&search, rng, BEST_PROBES, BEST_RESTARTS, model->best);
    gsl_rng_free(rng);
    return status;
}

static bool prior_replaced(const struct bo_posterior *posterior)
{
    struct bo_prior own;
    bo_prior_init(&own, &posterior->basis, posterior->scales);
    return bo_distance(own.mean, posterior->prior.mean, posterior->basis.link) > 0;
}

/* With nothing observed, the prior of the scales has its peak at the start. */
static enum bo_status settle_best(struct bo_model *model, const struct bo_observations *observations)
{
    bool reviewed = bo_classic_review(model, observations);
    if (observations->excluded < observations->count)
        return reviewed ? BO_OK : bo_model_find_best(model);
    memcpy(model->best, model->posterior->basis.shape.start, sizeof model->best);
    return prior_replaced(model->posterior) ? bo_model_find_best(model) : BO_OK;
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
        next.foresight = bo_foresight_after(model, &observations);
        next.excluded = bo_exclusions(answers);
        if (next.excluded != model->excluded) /* who looked careless may now be the crowd */
            next.posterior->observed = next.posterior->factored = 0;
        status = approach(&next, &observations);
    }
    if (!status)
        status = bo_solve(next.posterior, &observations, next.verdicts);
    if (!status)
        status = bo_heed_scouts(&next, &observations);
    if (!status && next.past)
        status = bo_past_weigh(next.past, next.posterior, &observations, next.verdicts);
    if (!status)
        status = settle_best(&next, &observations);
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
