/* Seeded studies with a simulated crowd. The bounds hold for optimized and unoptimized builds alike, which
 * round differently and so ask different tasks: each leaves room for that. */
#include "testing.h"

static double mean_regret(size_t parameters, enum bo_method method, size_t answers, size_t seeds)
{
    double sum = 0;
    for (uint32_t seed = 0; seed < seeds; seed++) {
        struct simulation *study = simulation_alloc((struct bo_settings){parameters, method, .seed = seed});
        study->habits[0] = RANDOM;
        study->habits[1] = IDLE;
        run_sliders(study, answers);
        sum += regret(study) / seeds;
        simulation_free(study);
    }
    return sum;
}

TEST(adaptive_sliders_find_the_peak)
{
    assert_within(mean_regret(1, BO_ADAPTIVE, 40, 6), 0, 0.2);
    assert_within(mean_regret(5, BO_ADAPTIVE, 40, 4), 0, 0.15);
    assert_within(mean_regret(100, BO_ADAPTIVE, 70, 1), 0, 0.5);
}

TEST(classic_sliders_find_the_peak)
{
    assert_within(mean_regret(3, BO_CLASSIC, 100, 6), 0, 0.3);
}

TEST(one_noisy_worker_can_lead_the_model_far_from_its_start)
{
    struct simulation *study =
        simulation_alloc((struct bo_settings){.parameters = 3, .start = (double[]){0, 0, 0}});
    memcpy(study->peak, (double[]){0.9, 0.1, 0.8}, 3 * sizeof(double));
    study->crowd = 1;
    study->noise = 2;
    run_sliders(study, 100);
    assert_within(bo_model_trust(study->model, 0), 0.5, 1);
    assert_within(regret(study), 0, 0.2);
    simulation_free(study);
}

TEST(pairs_make_a_map_and_expose_the_careless)
{
    struct simulation *study = simulation_alloc((struct bo_settings){.parameters = 5});
    for (size_t w = 0; w < 6; w++)
        study->habits[w] = w % 2 ? IDLE : RANDOM;
    run_pairs(study, 2000, false);
    assert_within(agreement(study, 1), 0.88, 1);
    for (size_t w = 0; w < CROWD; w++)
        assert_int_equal(bo_model_trust(study->model, w) > 0.5, study->habits[w] == EARNEST);
    assert_near(bo_model_trust(study->model, CROWD), 0.85, 1e-6);
    simulation_free(study);
}

/* More answers than one block of features holds, from a crowd that wants the opposite of the prior. */
TEST(a_cold_fit_converges_even_against_the_prior)
{
    struct simulation *study = simulation_alloc((struct bo_settings){.parameters = 3});
    for (size_t i = 0; i < 3; i++)
        study->weight[i] *= -1;
    ask_pairs(study, 2700, false);
    must(bo_model_fit(study->model, study->answers));
    assert_within(agreement(study, 1), 0.93, 1);
    double designs[] = {0.1, 0.9, 0.3, 0.5, 0.5, 0.5}, first, second, sd;
    must(bo_model_predict(study->model, designs, 1, designs + 3, &first, &sd));
    ask_pairs(study, 1, false);
    must(bo_model_fit(study->model, study->answers));
    must(bo_model_predict(study->model, designs, 1, designs + 3, &second, &sd));
    assert_near(second, first, sd / 2);
    simulation_free(study);
}

TEST(learned_scales_find_the_few_parameters_that_matter)
{
    struct simulation *study = simulation_alloc((struct bo_settings){.parameters = 30});
    for (size_t i = 0; i < 30; i++)
        study->weight[i] = i % 10 == 5 ? 20 : 0;
    run_pairs(study, 600, false);
    double errors = 1 - agreement(study, 1);
    learn_scales(study);
    learn_scales(study);
    assert_within(1 - agreement(study, 1), 0, 0.9 * errors);
    simulation_free(study);
}

TEST(pairs_near_the_best_map_its_neighbourhood)
{
    struct simulation *study = simulation_alloc((struct bo_settings){.parameters = 4});
    run_sliders(study, 15);
    for (size_t pair = 0; pair < 20; pair++) {
        ask_pairs(study, 1, true);
        for (size_t i = 0; i < 8; i++)
            assert_near(study->task.points[i], bo_model_best(study->model)[i % 4], 0.3);
    }
    run_pairs(study, 600, true);
    assert_within(agreement(study, 0.25), 0.72, 1);
    assert_within(regret(study), 0, 0.08);
    simulation_free(study);
}

TEST(suggestions_are_good_and_distinct_and_respect_locks)
{
    enum {
        N = 5,
        COUNT = 9
    };
    struct simulation *study = simulation_alloc((struct bo_settings){.parameters = N});
    run_pairs(study, 300, false);
    const double *cases[] = {NULL, (double[]){NAN, 0.5, NAN, 1, NAN}, (double[]){0.2, 0.2, NAN, 0.2, 0.2}};
    const double least_gap[] = {0.15, 0.1, 0.01};
    double designs[COUNT * N], again[COUNT * N], mean[COUNT], sd[COUNT];
    for (size_t c = 0; c < BO_COUNT(cases); c++) {
        must(bo_suggest(study->model, cases[c], study->rng, COUNT, designs));
        must(bo_model_predict(study->model, designs, COUNT, NULL, mean, sd));
        assert_true(bo_in_cube(designs, BO_COUNT(designs)));
        for (size_t d = 0; d < COUNT; d++) {
            for (size_t i = 0; cases[c] && i < N; i++)
                assert_true(isnan(cases[c][i]) || designs[d * N + i] == cases[c][i]);
            for (size_t e = 0; e < d; e++) {
                assert_within(bo_distance(designs + d * N, designs + e * N, N), least_gap[c], INFINITY);
                assert_within(mean[d], -INFINITY, mean[e] + 1e-3);
            }
        }
    }
    must(bo_suggest(study->model, NULL, study->rng, COUNT, designs));
    must(bo_suggest(study->model, NULL, study->rng, COUNT, again));
    assert_within(bo_distance(designs, bo_model_best(study->model), N), 0, 0.01);
    assert_within(bo_distance(designs, again, BO_COUNT(designs)), 0.3, INFINITY);
    double typical = true_goodness(study, bo_model_best(study->model)) / regret(study);
    double loss = 0;
    for (size_t d = 0; d < COUNT; d++)
        loss += true_goodness(study, designs + d * N) / typical / COUNT;
    assert_within(loss, 0, 0.4);
    must(bo_suggest(study->model, (double[]){0, 0.1, 0.2, 0.3, 1}, study->rng, 2, designs));
    assert_memory_equal(designs + N, ((double[]){0, 0.1, 0.2, 0.3, 1}), N * sizeof(double));
    simulation_free(study);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(adaptive_sliders_find_the_peak),
        cmocka_unit_test(classic_sliders_find_the_peak),
        cmocka_unit_test(one_noisy_worker_can_lead_the_model_far_from_its_start),
        cmocka_unit_test(pairs_make_a_map_and_expose_the_careless),
        cmocka_unit_test(a_cold_fit_converges_even_against_the_prior),
        cmocka_unit_test(learned_scales_find_the_few_parameters_that_matter),
        cmocka_unit_test(pairs_near_the_best_map_its_neighbourhood),
        cmocka_unit_test(suggestions_are_good_and_distinct_and_respect_locks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
