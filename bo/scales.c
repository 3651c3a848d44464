/* Scale learning: widen the basis, then alternate between fitting the weights and maximizing the evidence.
 * If a few peaks account for the answers better still, do so again with those in the basis.
 * The result is a saved model, so that the fit which adopts it starts close to its mode. */
#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_sort_double.h>

#include "evidence.h"
#include "numeric.h"
#include "past.h"
#include "search.h"
#include "solver.h"
#include "store.h"
#include "summits.h"
#include "waves.h"

static const size_t MOST_ANSWERS = 6000; /* enough for a few hundred scales, and it bounds the time */
static const size_t LEAST_PAIRS = 150;
static const size_t ROUNDS = 2;
static const int EVALUATIONS = 10;
static const double LARGEST_MOVE = 1.5; /* of a scale in one round: as far as the approximation holds */
static const double LARGEST_SCALE = 4;
static const size_t FEW = 12; /* parameters */

/* The same number of waves covers fewer frequencies in more dimensions, and what they miss only adds noise.
 * So from this many parameters on, a map's waves grow longer, up to twice. Among very many they are long
 * already. */
static const double WAVES_SUFFICE = 3;

static const double CONVINCING = 2; /* the log evidence that peaks must add */

/* Peaks explain most of goodness, so the other terms begin small. Fewer waves make up for their time. */
static const double SCALE_BESIDE_PEAKS = -1.5;
static const size_t WAVES_BESIDE_PEAKS = BO_MAX_WAVES / 2;

/* Add higher powers, and couple the most relevant parameters, as far as a few hundred terms allow. */
static struct bo_shape widen(const struct bo_posterior *posterior)
{
    struct bo_shape shape = posterior->basis.shape;
    size_t n = shape.parameters, order[BO_MAX_PARAMETERS];
    const double *relevance = posterior->scales + BO_SCALE_KINDS;
    bo_prior_narrow(&shape);
    if (n <= BO_MAX_COUPLED)
        shape.roughness *= bo_clamp(WAVES_SUFFICE / n, 0.5, 1);
    shape.degree = n <= FEW ? BO_MAX_DEGREE : n <= BO_MAX_COUPLED ? 3 : 2;
    shape.couples = 0;
    gsl_sort_largest_index(order, n, relevance, 1, n);
    for (size_t i = 0; i < n && (n <= BO_MAX_COUPLED || shape.couples < FEW); i++)
        if (shape.space.axes[order[i]].kind != BO_CATEGORY)
            shape.coupled[shape.couples++] = order[i];
    return shape;
}

static enum bo_status improve(struct bo_posterior *posterior, const struct bo_observations *observations)
{
    double lower[BO_MAX_SCALES], upper[BO_MAX_SCALES], scales[BO_MAX_SCALES], value;
    size_t count = bo_scale_count(&posterior->basis);
    for (size_t s = 0; s < count; s++) {
        scales[s] = posterior->scales[s];
        lower[s] = fmax(scales[s] - LARGEST_MOVE, -LARGEST_SCALE);
        upper[s] = fmin(scales[s] + LARGEST_MOVE, LARGEST_SCALE);
    }
    lower[BO_SCALE_PEAKS] = 0; /* peaks were placed by these same answers, and so seem to need no freedom */
    struct bo_evidence *evidence = bo_evidence_alloc(posterior);
    if (!evidence)
        return BO_ENOMEM;
    struct bo_search search = {bo_evidence_value, evidence, count, lower, upper, 0.1, EVALUATIONS, NULL};
    enum bo_status status = bo_climb(&search, scales, &value);
    bo_evidence_free(evidence);
    if (status)
        return status;
    memcpy(posterior->scales, scales, count * sizeof *scales);
    bo_prior_init(&posterior->prior, &posterior->basis, scales);
    posterior->factored = 0;
    return bo_solve(posterior, observations, NULL);
}

/* Sliders crowd around the best design, and scales learned from them alone serve it worse than the default.
 */
static bool worth_learning(const struct bo_observations *observations)
{
    size_t pairs = 0;
    for (size_t i = 0; i < observations->count; i++)
        pairs += observations->items[i].type == BO_RATING && !observations->items[i].excluded;
    return pairs >= LEAST_PAIRS;
}

/* Fit a new posterior, whose waves follow the last fit, and learn its scales. */
static enum bo_status settle(const struct bo_posterior *last, const struct bo_observations *observations,
                             struct bo_posterior *learned)
{
    enum bo_status status = bo_align_waves(last, &learned->basis);
    if (!status)
        status = bo_solve(learned, observations, NULL);
    for (size_t round = 0; !status && round < ROUNDS; round++)
        status = improve(learned, observations);
    return status;
}

/* The terms change, so only the scales of kinds and parameters carry over, and none that served peaks. */
static enum bo_status learn_smooth(const struct bo_posterior *last,
                                   const struct bo_observations *observations, struct bo_posterior **learned)
{
    struct bo_shape shape = widen(last);
    double scales[BO_MAX_SCALES] = {0};
    if (!last->basis.shape.peaks)
        memcpy(scales, last->scales, (BO_SCALE_KINDS + shape.parameters) * sizeof *scales);
    enum bo_status status = bo_posterior_alloc(&shape, scales, learned);
    if (status)
        return status;
    memcpy((*learned)->weights + (*learned)->basis.link, last->weights + last->basis.link, sizeof(double[2]));
    return settle(last, observations, *learned);
}

static enum bo_status learn_peaked(const struct bo_posterior *smooth, const struct bo_peaks *peaks,
                                   const struct bo_observations *observations, struct bo_posterior **learned)
{
    struct bo_shape shape = smooth->basis.shape;
    shape.peaks = peaks->count;
    shape.waves = WAVES_BESIDE_PEAKS;
    double scales[BO_MAX_SCALES] = {0};
    for (size_t s = 0; s < BO_SCALE_KINDS; s++)
        scales[s] = s == BO_SCALE_PEAKS ? 0 : SCALE_BESIDE_PEAKS;
    enum bo_status status = bo_posterior_alloc(&shape, scales, learned);
    if (status)
        return status;
    (*learned)->basis.summits = *peaks;
    (*learned)->weights[(*learned)->basis.peaks] = 1;
    return settle(smooth, observations, *learned);
}

static enum bo_status learn(const struct bo_posterior *last, const struct bo_observations *observations,
                            struct bo_posterior **learned)
{
    struct bo_peaks peaks = {0};
    double evidence;
    enum bo_status status = learn_smooth(last, observations, learned);
    if (!status)
        status = bo_evidence_of_fit(*learned, observations, &evidence);
    if (!status) /* answers given at random have a log evidence of 0 */
        status = bo_find_peaks(*learned, observations, fmax(evidence, 0) + CONVINCING, &peaks);
    if (status || !peaks.count)
        return status;
    struct bo_posterior *smooth = *learned;
    *learned = NULL;
    status = learn_peaked(smooth, &peaks, observations, learned);
    bo_posterior_free(smooth);
    return status;
}

enum bo_status bo_learn_scales(const struct bo_model *model, const struct bo_answers *answers,
                               struct bo_bytes *scales)
{
    if (answers->parameters != model->posterior->basis.shape.parameters)
        return BO_EINVAL;
    struct bo_model learned = {.method = model->method};
    struct bo_answers sample;
    struct bo_observations observations = {0};
    enum bo_status status = bo_answers_thin(answers, MOST_ANSWERS, &sample);
    if (!status)
        status = bo_observe(&sample, model->method, &observations);
    if (!status && worth_learning(&observations)) {
        status = learn(model->posterior, &observations, &learned.posterior);
        if (!status && sample.count < answers->count) /* the sample stands for all */
            learned.posterior->observed = answers->count;
    } else if (!status) { /* a prior, which is never adopted */
        status = bo_posterior_alloc(&model->posterior->basis.shape, NULL, &learned.posterior);
    }
    if (!status)
        status = bo_model_save(&learned, scales);
    bo_posterior_free(learned.posterior);
    free(observations.items);
    free(sample.items);
    return status;
}

static bool alike(const struct bo_shape *a, const struct bo_shape *b)
{
    size_t n = a->parameters, constraints = a->space.constraints;
    return bo_same_axes(&a->space, &b->space) && constraints == b->space.constraints &&
           bo_distance(a->space.limits, b->space.limits, constraints * (n + 1)) == 0 &&
           bo_distance(a->start, b->start, n) == 0;
}

enum bo_status bo_model_adopt_scales(struct bo_model *model, const void *data, size_t size)
{
    uint64_t checksum = bo_saved_checksum(data, size);
    if (!checksum)
        return BO_EINVAL;
    if (checksum == model->adopted)
        return BO_OK;
    struct bo_model *learned;
    enum bo_status status = bo_model_load(data, size, &learned);
    if (status)
        return status;
    struct bo_posterior *ours = model->posterior, *theirs = learned->posterior;
    if (!alike(&ours->basis.shape, &theirs->basis.shape))
        status = BO_EINVAL;
    else if (theirs->observed)
        status = bo_past_carry(&model->past, &ours->basis, &theirs->basis);
    if (!status && theirs->observed) {
        model->posterior = theirs;
        model->adopted = checksum;
        learned->posterior = ours;
    }
    bo_model_free(learned);
    return status;
}
