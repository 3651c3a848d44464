/* Peaks are added one at a time while the evidence rises, each at a good design that the answers put higher
 * than the relief does. */
#include "summits.h"

#include <stdlib.h>

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>

#include "numeric.h"
#include "survey.h"

enum {
    CANDIDATES = 96
};

static const size_t MOST_ROWS = 16000; /* bounds the time */
static const size_t GOOD = 4;          /* one design in this many counts as good */

/* A new peak may stand beside the old ones, or split one that covered two. */
static const double YIELDS[] = {0, 0.5};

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

/* Try a further peak in each way, and keep the best if it raises the evidence. */
static bool grow(struct bo_survey *survey, const size_t candidates[CANDIDATES], struct bo_relief *relief,
                 double *evidence)
{
    double demands[CANDIDATES];
    bool grown = false;
    struct bo_relief before = *relief;
    bo_survey_demand(survey, relief, candidates, CANDIDATES, demands);
    for (size_t t = 0; t < BO_COUNT(YIELDS); t++) {
        size_t chosen = gsl_stats_max_index(demands, 1, CANDIDATES);
        struct bo_relief trial = before;
        demands[chosen] = -INFINITY;
        bo_relief_add_peak(&trial, bo_survey_design(survey, candidates[chosen]), YIELDS[t]);
        double value = bo_survey_fit(survey, &trial);
        if (value > *evidence) {
            *evidence = value;
            *relief = trial;
            grown = true;
        }
    }
    return grown;
}

enum bo_status bo_find_peaks(const struct bo_posterior *fit, const struct bo_observations *observations,
                             double least, struct bo_peaks *peaks)
{
    *peaks = (struct bo_peaks){0};
    if (fit->basis.shape.parameters > BO_PEAK_AXES || observations->rows > MOST_ROWS)
        return BO_OK;
    struct bo_shape shape = fit->basis.shape;
    bo_prior_narrow(&shape);
    shape.couples = 0;
    struct bo_basis ground;
    enum bo_status status = bo_basis_init(&ground, &shape);
    if (status)
        return status;
    struct bo_relief relief;
    bo_relief_init(&relief, &ground);
    size_t candidates[CANDIDATES];
    struct bo_survey *survey = bo_survey_alloc(&ground, &relief, observations);
    status = survey ? list_candidates(fit, observations, candidates) : BO_ENOMEM;
    if (!status) {
        bo_relief_add_peak(&relief, bo_survey_design(survey, candidates[0]), 0);
        double evidence = bo_survey_fit(survey, &relief);
        for (bool rising = isfinite(evidence); rising && relief.peaks.count < BO_MAX_PEAKS;)
            rising = grow(survey, candidates, &relief, &evidence);
        if (evidence > least)
            *peaks = relief.peaks;
    }
    bo_survey_free(survey);
    return status;
}
