/* When to stop. Each posterior draw is a crowd that might be the true one, and its peak shows what today's
 * best design would then be missing. */
#include <string.h>

#include "advice.h"
#include "link.h"
#include "model.h"
#include "numeric.h"
#include "search.h"

static const size_t DRAWS = 48;
static const double SETTLED_SHORTFALL = 0.04;
static const double PRIOR_ANSWERS = 2;
static const double DECAY = 0.6;

static enum bo_status expect_shortfall(const struct bo_model *model, gsl_rng *rng, double *shortfall)
{
    const struct bo_basis *basis = &model->posterior->basis;
    double weights[BO_MAX_TERMS], peak[BO_MAX_PARAMETERS], top;
    struct bo_surface surface = {basis, weights};
    struct bo_search search = bo_surface_search(&surface);
    search.tolerance = 1e-2;
    *shortfall = 0;
    for (size_t d = 0; d < DRAWS; d++) {
        bo_posterior_draw(model->posterior, rng, 1, weights);
        memcpy(peak, model->best, sizeof peak);
        enum bo_status status = bo_climb(&search, peak, &top);
        if (status)
            return status;
        const double *link = weights + basis->link;
        double today = bo_link(link, bo_basis_merit(basis, weights, model->best, NULL)).goodness;
        *shortfall += (bo_share(bo_link(link, top).goodness - today, 0) - 0.5) / DRAWS;
    }
    return BO_OK;
}

enum bo_status bo_outlook(const struct bo_model *model, size_t more, gsl_rng *rng, struct bo_outlook *outlook)
{
    const struct bo_shape *shape = &model->posterior->basis.shape;
    double lead, sd, shortfall;
    enum bo_status status = bo_model_predict(model, model->best, 1, shape->start, &lead, &sd);
    if (!status)
        status = expect_shortfall(model, rng, &shortfall);
    if (status)
        return status;
    struct bo_interval preferred = bo_share_interval(model, lead, sd);
    double known = model->posterior->observed + PRIOR_ANSWERS * shape->parameters;
    *outlook = (struct bo_outlook){
        .share = preferred.share,
        .low = preferred.low,
        .high = preferred.high,
        .gain = shortfall * (1 - pow(known / (known + more), DECAY)),
        .shortfall = shortfall,
        .settled = shortfall < SETTLED_SHORTFALL && preferred.low > 0.5,
    };
    return BO_OK;
}
