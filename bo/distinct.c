#include "distinct.h"

#include <stdlib.h>
#include <string.h>

#include "numeric.h"

/* The goodness that two tastes must lose at each other's best design: six in ten then prefer their own. */
static const double LEAST_LOSS = 0.9;

/* The log likelihood ratio of two clusters of workers to one. Chance leaves gaps in any crowd, so the less
 * two tastes differ, the clearer theirs must be. */
static const double LEAST_GAP = 2;
static const double LEAST_LOSS_TIMES_GAP = 8;

/* Places on the line through two tastes, which lie at 0 and 1. */
enum {
    PLACES = 17
};
static const double FIRST_PLACE = -1.5, PLACE_STEP = 0.25;
static const size_t CLUSTER_STEPS = 40;

static double place_at(size_t index)
{
    return FIRST_PLACE + PLACE_STEP * index;
}

static double loss(const struct bo_posterior *taste, const double *own_best, const double *design)
{
    return bo_posterior_goodness(taste, own_best) - bo_posterior_goodness(taste, design);
}

/* For each worker of either taste, the likelihood of their answers at each place, up to a factor. */
struct profiles {
    size_t count;
    double (*rows)[PLACES];
};

static void profile(const struct bo_mixture *mixture, size_t a, size_t b, double *ends,
                    struct profiles *profiles)
{
    struct bo_panel *panel = mixture->panel;
    size_t rows = panel->observations.rows;
    bo_panel_goodness(panel, mixture->tastes[a], ends);
    bo_panel_goodness(panel, mixture->tastes[b], ends + rows);
    for (size_t p = 0; p < PLACES; p++) {
        for (size_t r = 0; r < rows; r++)
            panel->goodness[r] = ends[r] + place_at(p) * (ends[rows + r] - ends[r]);
        bo_workers_judge(panel->workers, panel->goodness);
        for (size_t w = 0; w < panel->size; w++) {
            struct bo_account account = bo_workers_account(panel->workers, w);
            profiles->rows[w][p] = bo_normalize((double[]){account.earnest, account.otherwise}, 2);
        }
    }
    profiles->count = 0;
    for (size_t w = 0; w < panel->size; w++) {
        double chances[BO_KINDS];
        bo_mixture_place(mixture, w, chances);
        if (chances[a] + chances[b] < 0.5)
            continue;
        bo_normalize(profiles->rows[w], PLACES);
        memmove(profiles->rows[profiles->count++], profiles->rows[w], sizeof *profiles->rows);
    }
}

/* Two normal clusters of places, of one variance. With a share of 0 there is only one. */
struct clusters {
    double shares[2], means[2], variance;
};

/* One step of expectation-maximization. Returns the log likelihood before it. */
static double improve(struct clusters *clusters, const struct profiles *profiles)
{
    double prior[2][PLACES], mass[2][PLACES] = {0}, likelihood = 0, squares = 0;
    for (size_t c = 0; c < 2; c++) {
        for (size_t p = 0; p < PLACES; p++)
            prior[c][p] = -bo_square(place_at(p) - clusters->means[c]) / (2 * clusters->variance);
        bo_normalize(prior[c], PLACES);
    }
    for (size_t w = 0; w < profiles->count; w++) {
        double joint[2][PLACES], sum = 1e-300;
        for (size_t c = 0; c < 2; c++)
            for (size_t p = 0; p < PLACES; p++)
                sum += joint[c][p] = clusters->shares[c] * prior[c][p] * profiles->rows[w][p];
        for (size_t c = 0; c < 2; c++)
            for (size_t p = 0; p < PLACES; p++)
                mass[c][p] += joint[c][p] / sum / profiles->count;
        likelihood += log(sum);
    }
    for (size_t c = 0; c < 2; c++) {
        double share = 0, moment = 0;
        for (size_t p = 0; p < PLACES; p++) {
            share += mass[c][p];
            moment += mass[c][p] * place_at(p);
        }
        clusters->shares[c] = share;
        clusters->means[c] = share > 0 ? moment / share : 0;
        for (size_t p = 0; p < PLACES; p++)
            squares += mass[c][p] * bo_square(place_at(p) - clusters->means[c]);
    }
    clusters->variance = fmax(squares, bo_square(PLACE_STEP / 2)); /* as fine as the places can show */
    return likelihood;
}

static double best_likelihood(struct clusters clusters, const struct profiles *profiles)
{
    double likelihood = 0;
    for (size_t step = 0; step < CLUSTER_STEPS; step++)
        likelihood = improve(&clusters, profiles);
    return likelihood;
}

/* How much better two clusters account for the workers' places than a single spread of opinion does. */
static enum bo_status measure_gap(const struct bo_mixture *mixture, size_t a, size_t b, double *gap)
{
    struct profiles profiles = {.rows = calloc(mixture->panel->size + 1, sizeof *profiles.rows)};
    double *ends = calloc(2 * mixture->panel->observations.rows + 1, sizeof *ends);
    enum bo_status status = profiles.rows && ends ? BO_OK : BO_ENOMEM;
    if (!status) {
        profile(mixture, a, b, ends, &profiles);
        *gap = best_likelihood((struct clusters){{0.5, 0.5}, {0, 1}, 0.05}, &profiles) -
               best_likelihood((struct clusters){{1, 0}, {0.5}, 0.25}, &profiles);
    }
    free(profiles.rows);
    free(ends);
    return status;
}

enum bo_status bo_find_needless(const struct bo_mixture *mixture, size_t *needless)
{
    struct bo_posterior *const *tastes = mixture->tastes;
    double bests[BO_MAX_GROUPS][BO_MAX_PARAMETERS];
    enum bo_status status = BO_OK;
    for (size_t a = 0; !status && a < mixture->count; a++) {
        memcpy(bests[a], tastes[a]->basis.shape.start, sizeof bests[a]);
        status = bo_taste_best(tastes[a], bests[a]);
        for (size_t b = 0; !status && b < a; b++) {
            double gap = 0,
                   lost = (loss(tastes[a], bests[a], bests[b]) + loss(tastes[b], bests[b], bests[a])) / 2;
            if (lost >= LEAST_LOSS)
                status = measure_gap(mixture, a, b, &gap);
            if (gap < LEAST_GAP || lost * gap < LEAST_LOSS_TIMES_GAP) {
                *needless = mixture->shares[a] < mixture->shares[b] ? a : b;
                return status;
            }
        }
    }
    *needless = mixture->count;
    return status;
}
