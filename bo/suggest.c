/* Suggestions. The first is the best design that the locks allow. Each later one climbs, from a random
 * design, the model's merit with a hollow around every earlier suggestion. */
#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_permute_double.h>
#include <gsl/gsl_sort_double.h>

#include "model.h"
#include "numeric.h"
#include "search.h"

/* A hollow's radius, and its depth as a share of the best design's lead over random ones, with six free
 * parameters. Both grow as the distance between random designs does. */
static const double RADIUS = 0.3;
static const double DEPTH = 0.35;
static const double PIT = 0.03;
static const size_t PROBES = 32;

struct hollows {
    const struct bo_posterior *posterior;
    const double *centres;
    size_t count;
    double radius, depth;
};

static double hollowed_merit(unsigned size, const double *design, double *gradient, void *context)
{
    const struct hollows *hollows = context;
    const struct bo_space *space = &hollows->posterior->basis.shape.space;
    double value = bo_basis_merit(&hollows->posterior->basis, hollows->posterior->weights, design, gradient);
    for (size_t h = 0; h < hollows->count; h++) {
        /* It has a narrow pit at its centre, so that no slope of merit can hold a design there. */
        const double *centre = hollows->centres + h * size;
        double rim = 2 * hollows->radius, distance = bo_separation(space, design, centre) + 1e-9;
        double inside = fmax(1 - distance / rim, 0), pit = PIT * rim / distance;
        double fall = hollows->depth * inside * inside * inside * (1 + pit);
        double slope = hollows->depth * inside * inside * (3 * (1 + pit) / rim + inside * pit / distance);
        value -= fall;
        for (size_t i = 0; gradient && i < size; i++)
            if (space->axes[i].kind != BO_CATEGORY)
                gradient[i] += slope * (design[i] - centre[i]) / distance;
    }
    return value;
}

static enum bo_status sort_best_first(const struct bo_posterior *posterior, size_t count, double *designs)
{
    size_t n = posterior->basis.shape.parameters, *order = calloc(count, sizeof *order);
    double *badness = calloc(count, sizeof *badness);
    enum bo_status status = order && badness ? BO_OK : BO_ENOMEM;
    if (!status) {
        for (size_t d = 0; d < count; d++)
            badness[d] = -bo_posterior_goodness(posterior, designs + d * n);
        gsl_sort_index(order, badness, 1, count);
        for (size_t i = 0; i < n; i++)
            gsl_permute(order, designs + i, n, count);
    }
    free(order);
    free(badness);
    return status;
}

enum bo_status bo_suggest(const struct bo_model *model, const double *locks, gsl_rng *rng, size_t count,
                          double *designs)
{
    size_t n = model->posterior->basis.shape.parameters, unlocked = 0;
    double lower[BO_MAX_PARAMETERS], upper[BO_MAX_PARAMETERS], scratch[BO_MAX_PARAMETERS], top;
    for (size_t i = 0; i < n; i++) {
        bool locked = locks && !isnan(locks[i]);
        if (locked && !bo_in_cube(&locks[i], 1))
            return BO_EINVAL;
        lower[i] = locked ? locks[i] : 0;
        upper[i] = locked ? locks[i] : 1;
        unlocked += !locked;
    }
    if (!count)
        return BO_OK;
    struct hollows hollows = {.posterior = model->posterior, .centres = designs};
    struct bo_search search = {hollowed_merit,
                               &hollows,
                               n,
                               lower,
                               upper,
                               .tolerance = 1e-3,
                               .evaluations = 40,
                               .space = bo_model_space(model)};
    struct bo_box box;
    bo_box_init(&box, search.space, lower, upper);
    memcpy(designs, model->best, n * sizeof *designs);
    if (!bo_allow(search.space, &box, designs))
        return BO_EINVAL;
    enum bo_status status = bo_climb(&search, designs, &top);
    if (status)
        return status;
    double room = sqrt(fmax(unlocked, 1) / 6);
    hollows.radius = RADIUS * room;
    hollows.depth = DEPTH * room * fmax(top - bo_probe(&search, designs, rng, PROBES, scratch), 1);
    for (hollows.count = 1; !status && hollows.count < count; hollows.count++) {
        double *design = designs + hollows.count * n;
        bo_probe(&search, designs, rng, PROBES, design);
        status = bo_climb(&search, design, &top);
    }
    return status ? status : sort_best_first(model->posterior, count, designs);
}
