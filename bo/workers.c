#include "workers.h"

#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_randist.h>

#include "numeric.h"

/* Habits: the precisions, then random, then idle with each rating. */
enum {
    RANDOM = BO_PRECISIONS,
    IDLE,
    HABITS = IDLE + BO_RATINGS
};

static const double CARELESS = 0.15; /* the prior share of workers, half of them random and half idle */
static const double PRECISION_SHARES[BO_PRECISIONS] = {0.25, 0.5, 0.25};
static const double SLIDER_SLIP = 0.05; /* the share of tasks on which any worker answers at random */
static const double RATING_SLIP = 0.03;
static const double IDLE_REACH = 0.04; /* how far an idle worker moves the handle */

/* An answer taken on trust is given by a worker of middle precision. */
enum {
    TYPICAL = BO_PRECISIONS / 2
};

struct bo_workers {
    const struct bo_observations *observations;
    size_t doubted;
    double (*known)[HABITS];  /* each worker's log prior, plus the terms that do not depend on goodness */
    double (*habits)[HABITS]; /* each worker's posterior */
    double (*weights)[BO_PRECISIONS];
};

static double slip(const struct bo_observation *observation)
{
    return observation->type == BO_RATING ? RATING_SLIP : SLIDER_SLIP;
}

/* Likelihoods are relative to a random answer's, so the random habit needs no term. */
static void add_idleness(const struct bo_observation *observation, double *habits)
{
    double slipped = slip(observation), moved = observation->value - observation->answer->task.start;
    bool rated = observation->type == BO_RATING;
    double hit =
        log(slipped + (1 - slipped) * (rated ? BO_RATINGS : gsl_ran_gaussian_pdf(moved, IDLE_REACH)));
    double miss = log(slipped);
    for (size_t r = 0; r < BO_RATINGS; r++)
        habits[IDLE + r] += !rated || observation->value == r + 1 ? hit : miss;
}

struct bo_workers *bo_workers_alloc(const struct bo_observations *observations)
{
    struct bo_workers *workers = calloc(1, sizeof *workers);
    if (!workers)
        return NULL;
    workers->observations = observations;
    workers->known = calloc(observations->workers + 1, sizeof *workers->known);
    workers->habits = calloc(observations->workers + 1, sizeof *workers->habits);
    workers->weights = calloc(observations->count + 1, sizeof *workers->weights);
    if (!workers->known || !workers->habits || !workers->weights) {
        bo_workers_free(workers);
        return NULL;
    }
    return workers;
}

void bo_workers_free(struct bo_workers *workers)
{
    if (!workers)
        return;
    free(workers->known);
    free(workers->habits);
    free(workers->weights);
    free(workers);
}

void bo_workers_doubt(struct bo_workers *workers, size_t count)
{
    const struct bo_observations *observations = workers->observations;
    workers->doubted = count;
    double prior[HABITS];
    for (size_t h = 0; h < HABITS; h++)
        prior[h] = log(h < RANDOM    ? (1 - CARELESS) * PRECISION_SHARES[h]
                       : h == RANDOM ? CARELESS / 2
                                     : CARELESS / 2 / BO_RATINGS);
    for (size_t w = 0; w < observations->workers; w++)
        memcpy(workers->known[w], prior, sizeof prior);
    for (size_t i = 0; i < count; i++) {
        const struct bo_observation *observation = &observations->items[i];
        if (observation->type != BO_MEDIAN)
            add_idleness(observation, workers->known[observation->answer->worker]);
    }
}

/* Turn log probabilities into a distribution, and return the log of their sum. */
static double normalize(double *habits)
{
    double top = habits[0], sum = 0;
    for (size_t h = 1; h < HABITS; h++)
        top = fmax(top, habits[h]);
    for (size_t h = 0; h < HABITS; h++)
        sum += habits[h] = exp(habits[h] - top);
    for (size_t h = 0; h < HABITS; h++)
        habits[h] /= sum;
    return top + log(sum);
}

double bo_workers_judge(struct bo_workers *workers, const double *goodness)
{
    const struct bo_observations *observations = workers->observations;
    double total = 0;
    memcpy(workers->habits, workers->known, observations->workers * sizeof *workers->habits);
    for (size_t i = 0; i < observations->count; i++) {
        const struct bo_observation *observation = &observations->items[i];
        double *weights = workers->weights[i];
        if (i >= workers->doubted ||
            observation->type == BO_MEDIAN) { /* a median has outvoted the careless */
            memset(weights, 0, sizeof *workers->weights);
            weights[TYPICAL] = 1;
            total +=
                log(bo_likelihood(observation, goodness + observation->row, bo_precisions[TYPICAL]) + 1e-300);
            continue;
        }
        for (size_t c = 0; c < BO_PRECISIONS; c++) {
            double meant = (1 - slip(observation)) *
                           bo_likelihood(observation, goodness + observation->row, bo_precisions[c]);
            weights[c] = meant / (meant + slip(observation));
            workers->habits[observation->answer->worker][c] += log(meant + slip(observation));
        }
    }
    for (size_t w = 0; w < observations->workers; w++)
        total += normalize(workers->habits[w]);
    for (size_t i = 0; i < workers->doubted; i++)
        for (size_t c = 0; observations->items[i].type != BO_MEDIAN && c < BO_PRECISIONS; c++)
            workers->weights[i][c] *= workers->habits[observations->items[i].answer->worker][c];
    return total;
}

const double *bo_workers_weights(const struct bo_workers *workers, size_t observation)
{
    return workers->weights[observation];
}

double bo_workers_trust(const struct bo_workers *workers, size_t worker)
{
    double trust = 0;
    for (size_t c = 0; c < BO_PRECISIONS; c++)
        trust += workers->habits[worker][c];
    return fmin(trust, 1);
}

double bo_workers_prior_trust(void)
{
    return 1 - CARELESS;
}
