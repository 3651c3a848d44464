/* Tastes are added one at a time, for as long as the evidence rises. The way to three groups may lead through
 * two that do not convince, so it is only of the mixtures along the way that the best is kept. */
#include "growth.h"

#include <math.h>
#include <stdlib.h>

#include "distinct.h"
#include "founders.h"
#include "individuals.h"

static const double CONVINCING = 3; /* the log evidence that each further taste must bring */

/* After its trial, a mixture this far behind in log evidence is given up. */
static const double HOPELESS = 15;

static const size_t TRIAL_ROUNDS = 2, ROUNDS = 8;

static const size_t LEAST_FOUNDERS = 2;
static const double LEAST_WORKERS = 2.75; /* three, by shares, which hold a little more than the workers */
static const double LEAST_SHARE = 0.04;

struct candidate {
    struct bo_mixture mixture;
    double score;
};

static enum bo_status score(struct candidate *candidate)
{
    enum bo_status status = bo_individual_evidence(&candidate->mixture, &candidate->score);
    candidate->score -= CONVINCING * candidate->mixture.count;
    return status;
}

static bool well_held(const struct bo_mixture *mixture)
{
    for (size_t k = 0; k < mixture->count; k++)
        if (mixture->shares[k] < fmax(LEAST_SHARE, LEAST_WORKERS / mixture->panel->size))
            return false;
    return true;
}

/* Put the mixture with these founders' taste in the place of `best`, if it is better. */
static enum bo_status try_founders(const struct bo_mixture *mixture, const bool *founders,
                                   struct candidate *best)
{
    size_t count = 0;
    for (size_t w = 0; w < mixture->panel->size; w++)
        count += founders[w];
    if (count < LEAST_FOUNDERS)
        return BO_OK;
    struct candidate trial = {.score = -INFINITY};
    enum bo_status status = bo_mixture_copy(mixture, mixture->panel, &trial.mixture);
    if (!status)
        status = bo_mixture_add(&trial.mixture, founders);
    if (!status)
        status = bo_mixture_fit(&trial.mixture, TRIAL_ROUNDS);
    if (!status && trial.mixture.evidence > mixture->evidence - HOPELESS)
        status = bo_mixture_fit(&trial.mixture, ROUNDS);
    if (!status && trial.mixture.evidence > mixture->evidence && well_held(&trial.mixture))
        status = score(&trial);
    if (!status && trial.score > best->score) {
        bo_mixture_clear(&best->mixture);
        *best = trial;
    } else {
        bo_mixture_clear(&trial.mixture);
    }
    return status;
}

/* Replace a candidate by the best with one taste more, or by an empty one. */
static enum bo_status advance(struct candidate *last, bool *founders)
{
    const struct bo_mixture *mixture = &last->mixture;
    struct candidate next = {.score = -INFINITY};
    bo_find_outsiders(mixture, founders);
    enum bo_status status = try_founders(mixture, founders, &next);
    for (size_t k = 0; !status && k < mixture->count; k++) {
        status = bo_find_faction(mixture, k, founders);
        if (!status)
            status = try_founders(mixture, founders, &next);
    }
    bo_mixture_clear(&last->mixture);
    *last = next;
    return status;
}

static enum bo_status refit(struct candidate *candidate)
{
    enum bo_status status = bo_mixture_fit(&candidate->mixture, ROUNDS);
    return status ? status : score(candidate);
}

/* Put a candidate, without any needless tastes, in the place of the best if it is better. */
static enum bo_status consider(const struct candidate *candidate, struct candidate *best)
{
    struct candidate pruned = {.score = candidate->score};
    enum bo_status status = bo_mixture_copy(&candidate->mixture, candidate->mixture.panel, &pruned.mixture);
    while (!status && pruned.score > best->score) {
        size_t needless;
        status = bo_find_needless(&pruned.mixture, &needless);
        if (!status && needless == pruned.mixture.count && well_held(&pruned.mixture)) {
            bo_mixture_clear(&best->mixture);
            *best = pruned;
            return BO_OK;
        }
        if (status || needless == pruned.mixture.count || pruned.mixture.count == 2)
            break;
        bo_mixture_drop(&pruned.mixture, needless);
        status = refit(&pruned);
    }
    bo_mixture_clear(&pruned.mixture);
    return status;
}

enum bo_status bo_mixture_grow(struct bo_mixture *mixture)
{
    if (mixture->panel->size < 2 * LEAST_WORKERS)
        return BO_OK;
    struct candidate latest = {0};
    bool *founders = calloc(mixture->panel->size, sizeof *founders);
    enum bo_status status = founders ? bo_mixture_copy(mixture, mixture->panel, &latest.mixture) : BO_ENOMEM;
    if (!status)
        status = refit(&latest);
    struct candidate best = {*mixture, latest.score};
    while (!status && latest.mixture.count && latest.mixture.count < BO_MAX_GROUPS) {
        status = advance(&latest, founders);
        if (!status && latest.score > best.score)
            status = consider(&latest, &best);
    }
    *mixture = best.mixture;
    bo_mixture_clear(&latest.mixture);
    free(founders);
    return status;
}
