/* Alternatives: the other peaks of goodness, where a valley sets them apart. */
#include <string.h>

#include "advice.h"
#include "model.h"
#include "numeric.h"
#include "search.h"

static const size_t CLIMBS = 24;
static const size_t DRAWS = 200;
static const double VALLEY = 0.2;

static bool apart(const struct bo_posterior *posterior, const double *a, const double *b)
{
    double middle[BO_MAX_PARAMETERS];
    for (size_t i = 0; i < posterior->basis.shape.parameters; i++)
        middle[i] = (a[i] + b[i]) / 2;
    return bo_posterior_goodness(posterior, middle) + VALLEY <
           fmin(bo_posterior_goodness(posterior, a), bo_posterior_goodness(posterior, b));
}

enum bo_status bo_alternatives(const struct bo_model *model, gsl_rng *rng, size_t *count, double *designs,
                               double *chances)
{
    const struct bo_posterior *posterior = model->posterior;
    size_t n = posterior->basis.shape.parameters;
    struct bo_surface surface = {&posterior->basis, posterior->weights};
    struct bo_search search = bo_surface_search(&surface);
    memcpy(designs, model->best, n * sizeof *designs);
    *count = 1;
    for (size_t c = 0; c < CLIMBS && *count < BO_MAX_ALTERNATIVES; c++) {
        double *peak = designs + *count * n, value;
        bo_uniform(rng, n, peak);
        enum bo_status status = bo_climb(&search, peak, &value);
        if (status)
            return status;
        bool distinct = true;
        for (size_t a = 0; a < *count; a++)
            distinct = distinct && apart(posterior, peak, designs + a * n);
        *count += distinct;
    }
    memset(chances, 0, *count * sizeof *chances);
    for (size_t d = 0; d < DRAWS; d++) {
        double weights[BO_MAX_TERMS], top = -INFINITY;
        size_t winner = 0;
        bo_posterior_draw(posterior, rng, 1, weights);
        for (size_t a = 0; a < *count; a++) {
            double merit = bo_basis_merit(&posterior->basis, weights, designs + a * n, NULL);
            winner = merit > top ? a : winner;
            top = fmax(top, merit);
        }
        chances[winner] += 1.0 / DRAWS;
    }
    return BO_OK;
}
