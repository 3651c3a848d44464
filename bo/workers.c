#include "workers.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "conduct.h"
#include "numeric.h"

enum {
    OWN_WAY = BO_STYLES,
    RANDOM,
    IDLE,
    HABITS
};

/* Prior shares of workers. The careless are half random and half idle. */
static const double CARELESS = 0.15;
static const double DISSENTING = 0.005;

/* The share of tasks on which an earnest worker answers at random. */
static const double SLIDER_SLIP = 0.05;
static const double RATING_SLIP = 0.03;

struct bo_workers {
    const struct bo_observations *observations;
    size_t doubted;
    struct bo_conduct *conduct;
    double (*habits)[HABITS]; /* each worker's posterior */
    double *marginals;        /* each worker's log likelihood */
    double (*weights)[BO_STYLES];
};

struct bo_workers *bo_workers_alloc(const struct bo_observations *observations)
{
    struct bo_workers *workers = calloc(1, sizeof *workers);
    if (!workers)
        return NULL;
    workers->observations = observations;
    workers->doubted = observations->count;
    workers->conduct = bo_conduct_alloc(observations->answers);
    workers->habits = calloc(observations->answers->workers + 1, sizeof *workers->habits);
    workers->weights = calloc(observations->count + 1, sizeof *workers->weights);
    workers->marginals = calloc(observations->answers->workers + 1, sizeof *workers->marginals);
    if (workers->conduct && workers->habits && workers->marginals && workers->weights)
        return workers;
    bo_workers_free(workers);
    return NULL;
}

void bo_workers_free(struct bo_workers *workers)
{
    if (!workers)
        return;
    free(workers->conduct);
    free(workers->habits);
    free(workers->marginals);
    free(workers->weights);
    free(workers);
}

void bo_workers_doubt(struct bo_workers *workers, size_t count)
{
    workers->doubted = count;
}

/* Set the log probabilities of habits before goodness is considered. Likelihoods are relative to those of
 * random answers, so that habit needs none. */
static void begin(struct bo_workers *workers)
{
    double prior[HABITS] = {
        [OWN_WAY] = log(DISSENTING), [RANDOM] = log(CARELESS / 2), [IDLE] = log(CARELESS / 2)};
    for (size_t s = 0; s < BO_STYLES; s++)
        prior[s] = log((1 - CARELESS - DISSENTING) * bo_styles[s].share);
    for (size_t w = 0; w < workers->observations->answers->workers; w++) {
        double *habits = workers->habits[w];
        for (size_t h = 0; h < HABITS; h++)
            habits[h] = prior[h] + (h < RANDOM ? workers->conduct[w].pace : 0);
        for (size_t s = 0; s < BO_STYLES;
             s++) /* what goodness leaves of a repeat, the first answer explains */
            habits[s] += (1 - BO_REPEAT_WEIGHT) * workers->conduct[w].repeats;
        habits[OWN_WAY] += workers->conduct[w].own_way;
        habits[IDLE] += workers->conduct[w].idle;
        if (workers->observations->elsewhere) {
            habits[OWN_WAY] = workers->observations->elsewhere[w];
            habits[RANDOM] = habits[IDLE] = -INFINITY;
        }
    }
}

/* A median has already outvoted the careless. */
static bool on_trust(const struct bo_workers *workers, size_t i)
{
    return i >= workers->doubted || workers->observations->items[i].type == BO_MEDIAN;
}

double bo_workers_judge(struct bo_workers *workers, const double *goodness)
{
    const struct bo_observations *observations = workers->observations;
    double total = 0;
    begin(workers);
    for (size_t i = 0; i < observations->count; i++) {
        const struct bo_observation *observation = &observations->items[i];
        double *weights = workers->weights[i], weight = observation->excluded ? 0 : observation->weight;
        if (on_trust(workers, i)) {
            memset(weights, 0, sizeof *workers->weights);
            weights[0] = weight;
            total +=
                weight * log(bo_likelihood(observation, goodness + observation->row, bo_styles) + DBL_MIN);
            continue;
        }
        double slip = observation->type == BO_RATING ? RATING_SLIP : SLIDER_SLIP;
        for (size_t s = 0; s < BO_STYLES; s++) {
            double meant =
                (1 - slip) * bo_likelihood(observation, goodness + observation->row, &bo_styles[s]);
            weights[s] = weight * meant / (meant + slip);
            workers->habits[observation->answer->worker][s] += observation->weight * log(meant + slip);
        }
    }
    for (size_t w = 0; w < observations->answers->workers; w++) {
        workers->marginals[w] = bo_normalize(workers->habits[w], HABITS);
        total += bo_excluded(observations->answers, w) ? 0 : workers->marginals[w];
    }
    for (size_t i = 0; i < observations->count; i++)
        for (size_t s = 0; !on_trust(workers, i) && s < BO_STYLES; s++)
            workers->weights[i][s] *= workers->habits[observations->items[i].answer->worker][s];
    return total;
}

const double *bo_workers_weights(const struct bo_workers *workers, size_t observation)
{
    return workers->weights[observation];
}

struct bo_verdict bo_workers_verdict(const struct bo_workers *workers, size_t worker)
{
    const double *habits = workers->habits[worker];
    struct bo_verdict verdict = {fmax(1 - habits[RANDOM] - habits[IDLE], 0), workers->conduct[worker].doubts};
    if (verdict.trust >= 0.5) /* a run of equal answers or a contradiction can be chance */
        verdict.doubts &= BO_DOUBT_HASTY;
    if (habits[OWN_WAY] + habits[RANDOM] > 0.5)
        verdict.doubts |= BO_DOUBT_UNLIKE_CROWD;
    return verdict;
}

struct bo_account bo_workers_account(const struct bo_workers *workers, size_t worker)
{
    double earnest = 0, otherwise = 0, marginal = workers->marginals[worker];
    for (size_t h = 0; h < HABITS; h++)
        *(h < BO_STYLES ? &earnest : &otherwise) += workers->habits[worker][h];
    return (struct bo_account){marginal + log(earnest), marginal + log(otherwise)};
}

double bo_workers_prior_trust(void)
{
    return 1 - CARELESS;
}
