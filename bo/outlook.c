/* When to stop. Each posterior draw is a crowd that might be the true one, and its peak shows what today's
 * best design would then be missing. */
#include <string.h>

#include "advice.h"
#include "foresight.h"
#include "intervals.h"
#include "link.h"
#include "numeric.h"
#include "scout.h"
#include "search.h"

/* The shortfall is a sum over parameters, so with many it varies less from draw to draw. */
static const size_t DRAWS = 128;
static const size_t DRAWS_OF_MANY = 48;
static const size_t MANY = 12;

/* A shortfall that is not worth more answers. Few parameters are cheap to learn, so more is asked of them. */
static const double SETTLED_EACH = 0.01;
static const double SETTLED_MOST = 0.045;

/* The shortfall falls as this power of the answers, with the prior worth a few for each parameter. */
static const double DECAY = 0.8;
static const double PRIOR_ANSWERS = 2;

static enum bo_status expect_shortfall(const struct bo_model *model, gsl_rng *rng, double *shortfall)
{
    const struct bo_basis *basis = &model->posterior->basis;
    size_t draws = basis->shape.parameters > MANY ? DRAWS_OF_MANY : DRAWS;
    double weights[BO_MAX_TERMS], peak[BO_MAX_PARAMETERS], top;
    struct bo_surface surface = {basis, weights};
    struct bo_search search = bo_surface_search(&surface);
    search.tolerance = 3e-3;
    *shortfall = 0;
    for (size_t d = 0; d < draws; d++) {
        bo_posterior_draw(model->posterior, rng, BO_WIDENING, weights);
        memcpy(peak, model->best, sizeof peak);
        enum bo_status status = bo_climb(&search, peak, &top);
        if (status)
            return status;
        const double *link = weights + basis->link;
        double today = bo_basis_goodness(basis, weights, model->best);
        *shortfall += (bo_share(fmax(bo_link(link, top).goodness - today, 0), 0) - 0.5) / draws;
    }
    return BO_OK;
}

/* The share of the shortfall that more answers should remove. */
static double progress(const struct bo_model *model, size_t more)
{
    double answers = model->posterior->observed + (BO_ROUND_ANSWERS - 1.0) * model->rounds;
    double known = answers + PRIOR_ANSWERS * bo_model_space(model)->parameters;
    return 1 - pow(known / (known + more), DECAY);
}

enum bo_status bo_outlook(const struct bo_model *model, size_t more, gsl_rng *rng, struct bo_outlook *outlook)
{
    double lead, sd, shortfall;
    enum bo_status status =
        bo_model_predict(model, model->best, 1, model->posterior->basis.shape.start, &lead, &sd);
    if (!status)
        status = expect_shortfall(model, rng, &shortfall);
    if (status)
        return status;
    struct bo_interval preferred = bo_best_interval(model, lead, sd);
    double slight = fmin(SETTLED_EACH * bo_model_space(model)->parameters, SETTLED_MOST);
    *outlook = (struct bo_outlook){
        .share = preferred.share,
        .low = preferred.low,
        .high = preferred.high,
        .gain = shortfall * progress(model, more),
        .shortfall = shortfall,
        .settled = shortfall < slight && bo_crowd_proven(model) && !bo_still_seeking(model),
    };
    return BO_OK;
}
