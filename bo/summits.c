/* Peaks are added one at a time while the evidence rises, each at a good design that the answers put higher
 * than the relief does. */
#include "summits.h"

#include <math.h>
#include <stdlib.h>

#include <gsl/gsl_sort_double.h>

#include "relief.h"

enum {
    CANDIDATES = 96
};

static const size_t MOST_ROWS = 16000; /* bounds the time */
static const size_t GOOD = 4;          /* one design in this many counts as good */

/* Write rows at even steps through the good ones, from the best down. */
static enum bo_status list_candidates(const struct bo_posterior *fit, const struct bo_observations *all,
                                      size_t candidates[CANDIDATES])
{
    double *goodness = malloc(all->rows * sizeof *goodness);
    size_t *order = malloc(all->rows * sizeof *order);
    enum bo_status status = goodness && order ? BO_OK : BO_ENOMEM;
    for (size_t i = 0; !status && i < all->count; i++)
        for (size_t r = 0; r < all->items[i].rows; r++) {
            double design[BO_MAX_PARAMETERS];
            bo_observation_design(&all->items[i], fit->basis.shape.parameters, r, design);
            goodness[all->items[i].row + r] = bo_posterior_goodness(fit, design);
        }
    if (!status)
        gsl_sort_index(order, goodness, 1, all->rows);
    for (size_t c = 0; !status && c < CANDIDATES; c++)
        candidates[c] = order[all->rows - 1 - c * all->rows / (GOOD * CANDIDATES)];
    free(goodness);
    free(order);
    return status;
}

static const double *most_demanded(const struct bo_relief *relief, const size_t candidates[CANDIDATES])
{
    double demands[CANDIDATES];
    size_t most = 0;
    for (size_t c = 0; c < CANDIDATES; c++) {
        demands[c] = bo_relief_demand(relief, bo_relief_place(relief, candidates[c]));
        most = demands[c] > demands[most] ? c : most;
    }
    return bo_relief_place(relief, candidates[most]);
}

enum bo_status bo_find_peaks(const struct bo_posterior *fit, const struct bo_observations *observations,
                             struct bo_peaks *peaks, double *evidence)
{
    *peaks = (struct bo_peaks){0};
    *evidence = -INFINITY;
    if (fit->basis.shape.parameters > BO_PEAK_AXES || observations->rows > MOST_ROWS)
        return BO_OK;
    size_t candidates[CANDIDATES];
    struct bo_relief *relief = bo_relief_alloc(&fit->basis.shape, observations);
    enum bo_status status = relief ? list_candidates(fit, observations, candidates) : BO_ENOMEM;
    for (size_t count = 0; !status && count == peaks->count && count < BO_MAX_PEAKS; count++) {
        struct bo_peaks grown;
        double value;
        const double *z = count ? most_demanded(relief, candidates) : bo_relief_place(relief, candidates[0]);
        status = bo_relief_grow(relief, z, &grown, &value);
        if (!status && value > *evidence) {
            *peaks = grown;
            *evidence = value;
        }
    }
    bo_relief_free(relief);
    return status == BO_ENUMERIC ? BO_OK : status; /* the peaks found until then stand */
}
