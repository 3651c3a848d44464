/* Every analytic derivative against central differences. */
#include "testing.h"

#include <gsl/gsl_randist.h>

#include "bo/acquisition.h"
#include "bo/evidence.h"
#include "bo/objective.h"
#include "bo/relief.h"
#include "bo/search.h"

/* Functions that pass through floats need a long step, and so a loose tolerance. */
struct accuracy {
    double step, tolerance;
};
static const struct accuracy DOUBLE = {1e-5, 1e-6}, SINGLE = {2e-3, 1e-2};

static void check_gradient(bo_function *function, void *context, double *x, size_t size, size_t stride,
                           struct accuracy accuracy)
{
    double gradient[BO_MAX_SCALES], largest = 0;
    function(size, x, gradient, context);
    for (size_t i = 0; i < size; i += i < BO_SCALE_KINDS || i + stride + 2 > size ? 1 : stride) {
        double middle = x[i];
        x[i] = middle + accuracy.step;
        double above = function(size, x, NULL, context);
        x[i] = middle - accuracy.step;
        double slope = (above - function(size, x, NULL, context)) / (2 * accuracy.step);
        x[i] = middle;
        assert_near(gradient[i], slope, accuracy.tolerance * (1 + fabs(slope)));
        largest = fmax(largest, fabs(slope));
    }
    assert_within(largest, 2 * accuracy.tolerance, INFINITY);
}

/* A model with every kind of term and of observation, and with learned scales. */
static int make_study(void **state)
{
    struct simulation *study =
        simulation_alloc((struct bo_settings){.parameters = 4,
                                              .method = BO_CLASSIC,
                                              .start = (double[]){0, 0.5, 0.8, 0.3},
                                              .axes = (struct bo_axis[4]){[2] = {BO_CATEGORY, 3}}});
    study->habits[0] = RANDOM;
    study->habits[1] = IDLE;
    run_sliders(study, 15);
    study->task.round = 0;
    for (size_t i = 0; i < 10; i++)
        answer_task(study);
    ask_pairs(study, 200, false);
    learn_scales(study);
    *state = study;
    return 0;
}

static int free_study(void **state)
{
    simulation_free(*state);
    return 0;
}

static void check_merit(const struct simulation *study, const struct bo_basis *basis)
{
    double weights[BO_MAX_TERMS], design[] = {0.3, 0.9, 0.1, 0.6}, gradient[4];
    bo_uniform(study->rng, basis->terms, weights);
    struct bo_surface surface = {basis, weights};
    check_gradient(bo_surface_search(&surface).function, &surface, design, 4, 1, DOUBLE);

    float rows[5 * BO_MAX_TERMS];
    bo_basis_slopes(basis, design, rows);
    bo_basis_features(basis, design, rows + 4 * basis->terms);
    double value = bo_basis_merit(basis, weights, design, gradient);
    for (size_t r = 0; r < 5; r++) {
        double sum = 0;
        for (size_t k = 0; k < basis->terms; k++)
            sum += rows[r * basis->terms + k] * weights[k];
        assert_near(sum, r < 4 ? gradient[r] : value, 1e-4);
    }
}

TEST(merit)
{
    const struct simulation *study = *state;
    check_merit(study, &study->model->posterior->basis);
}

/* Three peaks with random unknowns, and the row of features of a random design. */
static void make_relief(const struct simulation *study, struct bo_relief *relief, float *row)
{
    const struct bo_basis *basis = &study->model->posterior->basis;
    bo_relief_init(relief, basis);
    for (size_t k = 0; k <= 3; k++) {
        double design[4];
        bo_uniform(study->rng, 4, design);
        bo_basis_features(basis, design, row);
        if (k < 3)
            bo_relief_add_peak(relief, row, 0);
    }
    for (size_t k = 0; k < relief->size; k++)
        relief->unknowns[k] += gsl_ran_gaussian(study->rng, 0.2);
    bo_relief_unpack(relief);
}

TEST(merit_with_peaks)
{
    const struct simulation *study = *state;
    struct bo_relief relief;
    struct bo_basis basis;
    struct bo_shape shape = study->model->posterior->basis.shape;
    make_relief(study, &relief, (float[BO_MAX_TERMS]){0});
    shape.peaks = relief.peaks.count;
    must(bo_basis_init(&basis, &shape));
    basis.summits = relief.peaks;
    check_merit(study, &basis);
}

struct spot {
    struct bo_relief relief;
    float row[BO_MAX_TERMS];
};

static double relief_goodness(unsigned size, const double *unknowns, double *gradient, void *context)
{
    struct spot spot = *(const struct spot *)context;
    float derivatives[BO_MAX_TERMS];
    memcpy(spot.relief.unknowns, unknowns, size * sizeof *unknowns);
    bo_relief_unpack(&spot.relief);
    double goodness = bo_relief_goodness(&spot.relief, spot.row, derivatives);
    for (size_t k = 0; gradient && k < size; k++)
        gradient[k] = derivatives[k];
    return goodness;
}

TEST(a_relief)
{
    struct spot spot;
    make_relief(*state, &spot.relief, spot.row);
    check_gradient(relief_goodness, &spot, spot.relief.unknowns, spot.relief.size, 1, DOUBLE);
}

TEST(expected_improvement)
{
    struct simulation *study = simulation_alloc((struct bo_settings){.parameters = 3, .method = BO_CLASSIC});
    run_sliders(study, 10);
    check_gradient(bo_expected_improvement, study->model, (double[]){0.4, 0.7, 0.55}, 3, 1, SINGLE);
    simulation_free(study);
}

static double log_posterior(unsigned size, const double *weights, double *gradient, void *objective)
{
    (void)size;
    double value = bo_objective_value(objective, weights);
    if (gradient)
        bo_objective_derivatives(objective, gradient, NULL);
    return value;
}

TEST(the_log_posterior)
{
    const struct simulation *study = *state;
    const struct bo_posterior *posterior = study->model->posterior;
    struct bo_observations observations;
    struct bo_prior prior;
    double weights[BO_MAX_TERMS];
    must(bo_observe(study->answers, BO_CLASSIC, &observations));
    bo_prior_init(&prior, &posterior->basis, posterior->scales);
    struct bo_workers *workers = bo_workers_alloc(&observations);
    struct bo_objective *objective = bo_objective_alloc(&posterior->basis, &prior, &observations, workers);
    bo_workers_doubt(workers, observations.count - 20);
    bo_posterior_draw(posterior, study->rng, 1, weights);
    weights[posterior->basis.link] = 0.1;
    check_gradient(log_posterior, objective, weights, posterior->basis.terms, 3, SINGLE);
    bo_objective_free(objective);
    bo_workers_free(workers);
    free(observations.items);
}

TEST(the_evidence)
{
    const struct simulation *study = *state;
    const struct bo_posterior *posterior = study->model->posterior;
    double scales[BO_MAX_SCALES];
    size_t count = bo_scale_count(&posterior->basis);
    for (size_t s = 0; s < count; s++)
        scales[s] = posterior->scales[s] + gsl_ran_gaussian(study->rng, 0.2);
    struct bo_evidence *evidence = bo_evidence_alloc(posterior);
    check_gradient(bo_evidence_value, evidence, scales, count, 13, DOUBLE);
    bo_evidence_free(evidence);
}

/* Along a slider whose goodness varies as a low polynomial, the low-rank curvature is exact. */
TEST(curvature)
{
    const struct bo_observation cases[] = {{.type = BO_CHOICE, .value = 0.3, .rows = BO_TICKS},
                                           {.type = BO_MEDIAN, .value = 0.3, .rows = 3},
                                           {.type = BO_RATING, .value = 2, .rows = 2}};
    const double weights[BO_STYLES] = {0, 0, 1}, step = 1e-3;
    for (size_t c = 0; c < BO_COUNT(cases); c++) {
        double goodness[3][BO_TICKS], change[BO_TICKS], second = 0, expected = 0;
        for (size_t k = 0; k < BO_TICKS; k++) {
            change[k] = k * (0.5 - 0.04 * k);
            for (int side = 0; side < 3; side++)
                goodness[side][k] = sin(k) + (side - 1) * step * change[k];
        }
        for (int side = 0; side < 3; side++)
            second += (side == 1 ? 2 : -1) * log(bo_likelihood(&cases[c], goodness[side], &bo_styles[2]));
        struct bo_derivatives derivatives;
        bo_likelihood_derivatives(&cases[c], goodness[1], weights, true, &derivatives);
        for (size_t p = 0; p < derivatives.rank; p++) {
            double along = 0;
            for (size_t k = 0; k < cases[c].rows; k++)
                along += derivatives.root[p][k] * change[k];
            expected += along * along;
        }
        assert_near(second / (step * step) / expected, 1, 1e-4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(merit),
        cmocka_unit_test(merit_with_peaks),
        cmocka_unit_test(a_relief),
        cmocka_unit_test(expected_improvement),
        cmocka_unit_test(the_log_posterior),
        cmocka_unit_test(the_evidence),
        cmocka_unit_test(curvature),
    };
    return cmocka_run_group_tests(tests, make_study, free_study);
}
