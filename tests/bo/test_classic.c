/* The rounds of the classic method. */
#include "testing.h"

enum {
    N = 3
};

static void answer(struct simulation *study, double value)
{
    must(bo_answers_add(study->answers, &study->task, 0, value));
    must(bo_model_fit(study->model, study->answers));
}

static void ask(struct simulation *study)
{
    must(bo_next_slider(study->model, study->rng, &study->task));
}

static double goodness_of_a_corner(const struct simulation *study)
{
    double mean, sd;
    must(bo_model_predict(study->model, (double[N]){0}, 1, NULL, &mean, &sd));
    return mean;
}

TEST(a_round_repeats_its_slider_and_closes_on_the_median_of_five)
{
    struct simulation *study = simulation_alloc((struct bo_settings){.parameters = N, .method = BO_CLASSIC});
    const double values[BO_ROUND_ANSWERS] = {1, 0, 0.45, 0.5, 0.4};
    double first[2 * N], median[N], start = -1;
    ask(study);
    memcpy(first, study->task.points, sizeof first);
    bo_slider_design(&study->task, N, 0.45, median);
    for (size_t i = 0; i < BO_ROUND_ANSWERS; i++) {
        assert_memory_equal(bo_model_best(study->model), ((double[]){0.5, 0.5, 0.5}), sizeof median);
        ask(study);
        assert_int_equal(study->task.round, 1);
        assert_int_equal(study->task.count, 2);
        assert_memory_equal(study->task.points, first, sizeof first);
        assert_true(study->task.start != start);
        start = study->task.start;
        answer(study, values[i]);
    }
    assert_memory_equal(bo_model_best(study->model), median, sizeof median);

    double before = goodness_of_a_corner(study);
    answer(study, 1);
    answer(study, 1);
    assert_near(goodness_of_a_corner(study), before, 1e-9);

    ask(study);
    assert_int_equal(study->task.round, 2);
    assert_memory_equal(study->task.points, median, sizeof median);
    assert_within(bo_distance(median, study->task.points + N, N), 0.05, INFINITY);
    simulation_free(study);
}

TEST(no_slider_moves_within_its_round)
{
    struct simulation *study = simulation_alloc((struct bo_settings){.parameters = N, .method = BO_CLASSIC});
    double first[2 * N];
    for (size_t i = 0; i < 100; i++) {
        run_sliders(study, 1);
        if (i % BO_ROUND_ANSWERS == 0)
            memcpy(first, study->task.points, sizeof first);
        assert_int_equal(study->task.round, i / BO_ROUND_ANSWERS + 1);
        assert_memory_equal(study->task.points, first, sizeof first);
    }
    simulation_free(study);
}

TEST(imported_sliders_count_one_by_one)
{
    struct simulation *study = simulation_alloc((struct bo_settings){.parameters = N, .method = BO_CLASSIC});
    memcpy(study->task.points, (double[]){0, 0, 0, 1, 1, 1}, sizeof(double[2 * N]));
    study->task.count = 2;
    study->task.start = 0.8;
    for (size_t i = 0; i < 3; i++)
        answer(study, 0.1);
    const double *best = bo_model_best(study->model);
    assert_within((best[0] + best[1] + best[2]) / N, 0, 0.35);
    ask(study);
    assert_int_equal(study->task.round, 1);
    simulation_free(study);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_round_repeats_its_slider_and_closes_on_the_median_of_five),
        cmocka_unit_test(no_slider_moves_within_its_round),
        cmocka_unit_test(imported_sliders_count_one_by_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
