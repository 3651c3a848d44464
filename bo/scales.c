/* Scale learning: widen the basis, then alternate between fitting the weights and maximizing the evidence.
 * The result is a saved model, so that the fit which adopts it starts close to its mode. */
#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_eigen.h>
#include <gsl/gsl_sort_double.h>

#include "evidence.h"
#include "numeric.h"
#include "search.h"
#include "solver.h"
#include "store.h"

static const size_t MOST_ANSWERS = 6000;      /* enough for a few hundred scales, and it bounds the time */
static const size_t LEAST_OBSERVATIONS = 150; /* fewer cannot improve on the default prior */
static const size_t ROUNDS = 2;
static const int EVALUATIONS = 10;
static const double LARGEST_MOVE = 1.5; /* of a scale in one round: as far as the approximation holds */
static const double LARGEST_SCALE = 4;
static const size_t FEW_COUPLED = 12;
static const size_t DEGREE = 4;
static const double ALIGNMENT = 0.5;
static const double ROUGHER = 1;
static const size_t GRADIENTS = 500;

/* Add higher powers, couple the most relevant parameters, and let the waves follow those. */
static struct bo_shape widen(const struct bo_posterior *posterior)
{
    struct bo_shape shape = posterior->basis.shape;
    size_t n = shape.parameters, order[BO_MAX_COUPLED];
    const double *relevance = posterior->scales + BO_SCALE_KINDS;
    shape.degree = n <= FEW_COUPLED ? DEGREE : n <= BO_MAX_COUPLED ? 3 : 2;
    shape.couples = n <= BO_MAX_COUPLED ? n : FEW_COUPLED;
    gsl_sort_largest_index(order, shape.couples, relevance, 1, n);
    for (size_t i = 0; i < shape.couples; i++)
        shape.coupled[i] = order[i];
    return shape;
}

/* Turn the waves toward the directions in which the last fit's merit changes most: multiply the frequencies
 * by a power of the mean outer product of its gradient. */
static enum bo_status align_waves(const struct bo_posterior *last, struct bo_basis *basis)
{
    size_t n = basis->shape.parameters, waves = basis->shape.waves;
    gsl_matrix *outer = gsl_matrix_calloc(n, n), *axes = gsl_matrix_alloc(n, n);
    gsl_eigen_symmv_workspace *workspace = gsl_eigen_symmv_alloc(n);
    gsl_rng *rng = bo_rng_alloc(basis->shape.seed, 2);
    enum bo_status status = outer && axes && workspace && rng ? BO_OK : BO_ENOMEM;
    double design[BO_MAX_PARAMETERS], gradient[BO_MAX_PARAMETERS], stretch[BO_MAX_PARAMETERS], total = 0;
    for (size_t p = 0; !status && p < GRADIENTS; p++) {
        bo_uniform(rng, n, design);
        bo_basis_merit(&last->basis, last->weights, design, gradient);
        cblas_dsyr(CblasRowMajor, CblasLower, n, 1, gradient, 1, outer->data, n);
    }
    gsl_vector_view values = gsl_vector_view_array(stretch, n);
    if (!status && gsl_eigen_symmv(outer, &values.vector, axes, workspace))
        status = BO_ENUMERIC;
    for (size_t i = 0; !status && i < n; i++) {
        stretch[i] = pow(fabs(stretch[i]) + 1e-9, ALIGNMENT);
        total += bo_square(stretch[i]);
    }
    for (size_t k = 0; !status && k < waves; k++) {
        for (size_t i = 0; i < n; i++)
            gradient[i] = basis->frequencies[i * waves + k] * stretch[i] * sqrt(n / total) * ROUGHER;
        cblas_dgemv(CblasRowMajor, CblasNoTrans, n, n, 1, axes->data, n, gradient, 1, 0, design, 1);
        for (size_t i = 0; i < n; i++)
            basis->frequencies[i * waves + k] = design[i];
    }
    gsl_rng_free(rng);
    gsl_eigen_symmv_free(workspace);
    gsl_matrix_free(outer);
    gsl_matrix_free(axes);
    return status;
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
    struct bo_evidence *evidence = bo_evidence_alloc(posterior);
    if (!evidence)
        return BO_ENOMEM;
    struct bo_search search = {bo_evidence_value, evidence, count, lower, upper, 0.1, EVALUATIONS};
    enum bo_status status = bo_climb(&search, scales, &value);
    bo_evidence_free(evidence);
    if (status)
        return status;
    memcpy(posterior->scales, scales, count * sizeof *scales);
    posterior->factored = 0;
    return bo_solve(posterior, observations, NULL);
}

static enum bo_status learn(const struct bo_posterior *last, const struct bo_observations *observations,
                            struct bo_posterior **learned)
{
    if (observations->count < LEAST_OBSERVATIONS)
        return bo_posterior_copy(last, learned);
    /* The terms change, so only the scales of kinds and parameters carry over. */
    struct bo_shape shape = widen(last);
    double scales[BO_MAX_SCALES] = {0};
    memcpy(scales, last->scales, (BO_SCALE_KINDS + shape.parameters) * sizeof *scales);
    enum bo_status status = bo_posterior_alloc(&shape, scales, learned);
    if (!status)
        status = align_waves(last, &(*learned)->basis);
    if (!status) {
        memcpy((*learned)->weights + (*learned)->basis.link, last->weights + last->basis.link,
               sizeof(double[2]));
        status = bo_solve(*learned, observations, NULL);
    }
    for (size_t round = 0; !status && round < ROUNDS; round++)
        status = improve(*learned, observations);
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
    if (!status)
        status = learn(model->posterior, &observations, &learned.posterior);
    if (!status && sample.count < answers->count) /* the sample stands for all */
        learned.posterior->observed = answers->count;
    if (!status)
        status = bo_model_save(&learned, scales);
    bo_posterior_free(learned.posterior);
    free(observations.items);
    free(sample.items);
    return status;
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
    size_t n = ours->basis.shape.parameters;
    if (theirs->basis.shape.parameters != n ||
        bo_distance(ours->basis.shape.start, theirs->basis.shape.start, n) > 0) {
        status = BO_EINVAL;
    } else if (theirs->observed >= LEAST_OBSERVATIONS) {
        model->posterior = theirs;
        model->adopted = checksum;
        learned->posterior = ours;
    }
    bo_model_free(learned);
    return status;
}
