#include "model.h"

#include <stdlib.h>
#include <string.h>

#include "acquisition.h"
#include "numeric.h"
#include "search.h"
#include "solver.h"
#include "workers.h"

static const size_t BEST_PROBES = 16;
static const size_t BEST_RESTARTS = 3;

enum bo_status bo_model_alloc(const struct bo_settings *settings, struct bo_model **model)
{
    if (settings->parameters < 1 || settings->parameters > BO_MAX_PARAMETERS ||
        (settings->method != BO_ADAPTIVE && settings->method != BO_CLASSIC))
        return BO_EINVAL;
    struct bo_shape shape = bo_prior_shape(settings);
    struct bo_model *made = calloc(1, sizeof *made);
    enum bo_status status = made ? bo_posterior_alloc(&shape, NULL, &made->posterior) : BO_ENOMEM;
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
    free(model->trust);
    free(model);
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
    next.trust = calloc(answers->workers + 1, sizeof *next.trust);
    struct bo_observations observations = {0};
    enum bo_status status = next.trust ? bo_observe(answers, model->method, &observations) : BO_ENOMEM;
    if (!status)
        status = bo_posterior_copy(last, &next.posterior);
    if (!status)
        status = bo_solve(next.posterior, &observations, next.trust, NULL);
    if (!status && observations.count)
        status = find_best(&next, &observations);
    free(observations.items);

    struct bo_model dropped = status ? next : *model;
    if (!status)
        *model = next;
    bo_posterior_free(dropped.posterior);
    free(dropped.trust);
    return status;
}

const double *bo_model_best(const struct bo_model *model)
{
    return model->best;
}

double bo_model_trust(const struct bo_model *model, size_t worker)
{
    return worker < model->workers ? model->trust[worker] : (float)bo_workers_prior_trust();
}
