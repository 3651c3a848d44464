/* Closed forms. */
#include "testing.h"

#include "bo/likelihood.h"
#include "bo/link.h"
#include "bo/model.h"

static const double EXACT = 1e-12;
static const double SINGLE = 1e-4; /* for values that pass through floats */

TEST(a_slider_joins_its_points_by_straight_lines)
{
    double points[] = {0, 1, 0.5, 0.2, 1, 0.4}, design[2];
    struct bo_task slider = {.count = 3, .points = points};
    const double cases[][3] = {
        {0, 0, 1}, {0.25, 0.25, 0.6}, {0.5, 0.5, 0.2}, {0.875, 0.875, 0.35}, {1, 1, 0.4}};
    for (size_t c = 0; c < BO_COUNT(cases); c++) {
        bo_slider_design(&slider, 2, cases[c][0], design);
        assert_near(design[0], cases[c][1], EXACT);
        assert_near(design[1], cases[c][2], EXACT);
    }
}

TEST(ratings_are_an_ordered_logit)
{
    struct bo_observation rating = {.type = BO_RATING, .rows = 2, .value = 5};
    assert_near(bo_likelihood(&rating, (double[]){1, 5.4}, bo_styles) / BO_RATINGS, 0.5, EXACT);
    for (int lead = -2000; lead <= 2000; lead += 401) {
        double sum = 0;
        for (int value = 1; value <= BO_RATINGS; value++) {
            rating.value = value;
            double chance = bo_likelihood(&rating, (double[]){0, lead / 300.0}, bo_styles) / BO_RATINGS;
            rating.value = 6 - value;
            assert_near(bo_likelihood(&rating, (double[]){lead / 300.0, 0}, bo_styles) / BO_RATINGS, chance,
                        EXACT);
            sum += chance;
        }
        assert_near(sum, 1, EXACT);
    }
}

TEST(a_median_is_a_choice_among_three_that_does_not_overflow)
{
    struct bo_observation median = {.type = BO_MEDIAN, .rows = 3, .value = 0.9};
    for (int level = -5000; level <= 5000; level += 5000)
        assert_near(bo_likelihood(&median, (double[]){level, level + log(5), level + log(2)}, bo_styles) / 3,
                    5.0 / 8, 1e-9);
}

TEST(a_level_slider_is_answered_at_random)
{
    struct bo_observation choice = {.type = BO_CHOICE, .rows = BO_TICKS};
    for (int tenth = 0; tenth <= 10; tenth++) {
        choice.value = tenth / 10.0;
        assert_near(bo_likelihood(&choice, (double[BO_TICKS]){0}, bo_styles), 1, EXACT);
    }
}

TEST(the_link_rises_and_is_straight_without_a_bend)
{
    assert_near(bo_link((double[]){0, 7}, -3).goodness, -3, EXACT);
    assert_near(bo_link((double[]){0.25, 1}, 4).goodness, 5, EXACT);
    for (int merit = -1000; merit <= 1000; merit += 50)
        assert_within(bo_link((double[]){0.3, 2}, merit).by_merit, 1e-9, 2);
}

TEST(uncertainty_pulls_a_share_toward_one_half)
{
    assert_near(bo_share(0, 3), 0.5, EXACT);
    assert_near(bo_share(2 * log(3), 0), 0.75, EXACT);
    assert_near(bo_share(2, 1) + bo_share(-2, 1), 1, EXACT);
    assert_within(bo_share(2, 5), 0.51, bo_share(2, 1) - 0.01);
}

TEST(the_waves_average_to_the_matern_kernel)
{
    enum {
        SEEDS = 200
    };
    const double a[] = {0.1, 0.2, 0.7}, b[] = {0.4, 0.1, 0.5};
    struct bo_basis *basis = malloc(sizeof *basis);
    double kernel = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        struct bo_shape shape = bo_prior_shape(&(struct bo_settings){.parameters = 3, .seed = seed});
        float row_a[BO_MAX_TERMS], row_b[BO_MAX_TERMS];
        must(bo_basis_init(basis, &shape));
        bo_basis_features(basis, a, row_a);
        bo_basis_features(basis, b, row_b);
        for (size_t k = basis->waves; k < basis->link; k++)
            kernel += 2.0 * row_a[k] * row_b[k] / shape.waves / SEEDS;
    }
    double r = sqrt(5) * bo_distance(a, b, 3) * basis->shape.roughness;
    assert_near(kernel, (1 + r + r * r / 3) * exp(-r), 0.02);
    free(basis);
}

TEST(the_prior_peaks_at_the_start_even_in_a_corner)
{
    const double start[] = {0, 1, 0.3}, designs[] = {0, 1, 0.3, 0.1, 1, 0.3, 0, 1, 0.5, 0, 1, 0.1};
    struct simulation *study = simulation_alloc((struct bo_settings){.parameters = 3, .start = start});
    double mean[4], sd[4];
    must(bo_model_fit(study->model, study->answers));
    assert_memory_equal(bo_model_best(study->model), start, sizeof start);
    must(bo_model_predict(study->model, designs, 4, start, mean, sd));
    assert_near(mean[0], 0, EXACT);
    assert_near(sd[0], 0, EXACT);
    assert_within(mean[1], -1, -0.01);
    assert_within(mean[2], -2, mean[1] - 0.01);
    assert_near(mean[3], mean[2], SINGLE);
    assert_within(sd[1], 0.1, sd[2]);
    simulation_free(study);
}

TEST(predicted_uncertainty_is_that_of_posterior_draws)
{
    enum {
        DRAWS = 1000
    };
    const double SPREAD = 0.01, design[] = {0.9, 0.2}, against[] = {0.4, 0.6};
    struct simulation *study = simulation_alloc((struct bo_settings){.parameters = 2});
    run_pairs(study, 50, false);
    const struct bo_basis *basis = &study->model->posterior->basis;
    double mean, sd, variance = 0, weights[BO_MAX_TERMS];
    must(bo_model_predict(study->model, design, 1, against, &mean, &sd));
    for (size_t d = 0; d < DRAWS; d++) {
        bo_posterior_draw(study->model->posterior, study->rng, SPREAD, weights);
        double lead = bo_link(weights + basis->link, bo_basis_merit(basis, weights, design, NULL)).goodness -
                      bo_link(weights + basis->link, bo_basis_merit(basis, weights, against, NULL)).goodness;
        variance += bo_square((lead - mean) / SPREAD) / DRAWS;
    }
    assert_near(sqrt(variance) / sd, 1, 0.08);
    simulation_free(study);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slider_joins_its_points_by_straight_lines),
        cmocka_unit_test(ratings_are_an_ordered_logit),
        cmocka_unit_test(a_median_is_a_choice_among_three_that_does_not_overflow),
        cmocka_unit_test(a_level_slider_is_answered_at_random),
        cmocka_unit_test(the_link_rises_and_is_straight_without_a_bend),
        cmocka_unit_test(uncertainty_pulls_a_share_toward_one_half),
        cmocka_unit_test(the_waves_average_to_the_matern_kernel),
        cmocka_unit_test(the_prior_peaks_at_the_start_even_in_a_corner),
        cmocka_unit_test(predicted_uncertainty_is_that_of_posterior_draws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
