/* Bad input, degenerate answers, failure, and the extremes of size. */
#include "testing.h"

#include "bo/model.h"

/* Every way of using a model must give finite numbers within bounds. */
static void assert_usable(struct simulation *study)
{
    size_t n = study->parameters;
    struct bo_task *task = &study->task;
    double mean[BO_MAX_POINTS], sd[BO_MAX_POINTS];
    assert_true(bo_in_cube(bo_model_best(study->model), n));
    for (size_t kind = 0; kind < 3; kind++) {
        must(kind == 2 ? bo_next_slider(study->model, study->rng, task)
                       : bo_next_pair(study->model, kind, study->rng, task));
        assert_true(bo_in_cube(task->points, task->count * n) && bo_in_cube(&task->start, 1));
        assert_within(bo_distance(task->points, task->points + task->count / 2 * n, n), 1e-6, INFINITY);
        must(bo_model_predict(study->model, task->points, task->count, NULL, mean, sd));
        for (size_t d = 0; d < task->count; d++) {
            assert_within(mean[d], -1e4, 1e4);
            assert_within(sd[d], 1e-6, 1e4);
        }
    }
}

TEST(bad_settings_are_refused)
{
    const struct bo_settings cases[] = {{.parameters = 0},
                                        {.parameters = BO_MAX_PARAMETERS + 1},
                                        {.parameters = 1, .method = (enum bo_method)7},
                                        {.parameters = 1, .start = (double[]){1.5}},
                                        {.parameters = 1, .start = (double[]){NAN}}};
    for (size_t c = 0; c < BO_COUNT(cases); c++) {
        struct bo_model *model = NULL;
        assert_int_equal(bo_model_alloc(&cases[c], &model), BO_EINVAL);
        assert_null(model);
    }
}

TEST(bad_answers_and_designs_are_refused)
{
    struct simulation *study = simulation_alloc((struct bo_settings){.parameters = 1});
    double good[BO_MAX_POINTS + 1] = {0, 1}, outside[] = {0, 1.01}, unknown[] = {NAN, 0}, out[4];
    const struct {
        struct bo_task task;
        size_t worker;
        double value;
    } cases[] = {
        {{BO_PAIR, 2, good, 0, 0}, 0, 0},        {{BO_PAIR, 2, good, 0, 0}, 0, 6},
        {{BO_PAIR, 2, good, 0, 0}, 0, 2.5},      {{BO_PAIR, 3, good, 0, 0}, 0, 2},
        {{BO_PAIR, 2, outside, 0, 0}, 0, 2},     {{BO_PAIR, 2, good, 0, 0}, SIZE_MAX, 2},
        {{BO_SLIDER, 2, good, 0, 0}, 0, NAN},    {{BO_SLIDER, 2, good, 0, 0}, 0, 1.1},
        {{BO_SLIDER, 1, good, 0, 0}, 0, 0.5},    {{BO_SLIDER, BO_MAX_POINTS + 1, good, 0, 0}, 0, 0.5},
        {{BO_SLIDER, 2, unknown, 0, 0}, 0, 0.5}, {{BO_SLIDER, 2, good, -1, 0}, 0, 0.5},
    };
    for (size_t c = 0; c < BO_COUNT(cases); c++)
        assert_int_equal(bo_answers_add(study->answers, &cases[c].task, cases[c].worker, cases[c].value),
                         BO_EINVAL);
    assert_int_equal(bo_answers_count(study->answers), 0);
    assert_int_equal(bo_model_predict(study->model, outside, 2, NULL, out, out + 2), BO_EINVAL);
    assert_int_equal(bo_model_predict(study->model, good, 2, unknown, out, out + 2), BO_EINVAL);
    assert_int_equal(bo_suggest(study->model, outside + 1, study->rng, 2, out), BO_EINVAL);

    struct bo_answers *wider = bo_answers_alloc(2);
    assert_int_equal(bo_model_fit(study->model, wider), BO_EINVAL);
    assert_int_equal(bo_learn_scales(study->model, wider, &(struct bo_bytes){0}), BO_EINVAL);
    assert_int_equal(bo_check(study->model, wider, &(struct bo_check){0}), BO_EINVAL);
    bo_answers_free(wider);
    simulation_free(study);
}

TEST(near_copies_of_one_design_with_contradictory_votes)
{
    for (enum bo_method method = BO_ADAPTIVE; method <= BO_CLASSIC; method++) {
        struct simulation *study = simulation_alloc((struct bo_settings){.parameters = 2, .method = method});
        for (size_t i = 0; i < 200; i++) {
            double points[] = {0.3, 0.6, 0.3 + 1e-12 * i, i % 4 ? 0.6 : 0.9};
            must(bo_answers_add(study->answers, &(struct bo_task){BO_PAIR, 2, points, 0, 0}, i % 7,
                                i % 3 ? 1 : 5));
            if (i % 20 == 1) /* and sliders of no length */
                must(bo_answers_add(study->answers, &(struct bo_task){BO_SLIDER, 2, points, 0.5, i % 40 / 20},
                                    0, i % 3 / 2.0));
        }
        must(bo_model_fit(study->model, study->answers));
        assert_usable(study);
        learn_scales(study);
        assert_usable(study);
        simulation_free(study);
    }
}

TEST(scales_stay_bounded_when_answers_have_no_noise)
{
    struct simulation *study = simulation_alloc((struct bo_settings){.parameters = 1, .method = BO_CLASSIC});
    study->noise = 1e-9;
    run_pairs(study, 200, false);
    for (size_t again = 0; again < 3; again++)
        learn_scales(study);
    const struct bo_posterior *posterior = study->model->posterior;
    for (size_t s = 0; s < bo_scale_count(&posterior->basis); s++)
        assert_within(posterior->scales[s], -4, 4);
    assert_within(agreement(study, 1), 0.95, 1);
    assert_usable(study);
    simulation_free(study);
}

TEST(a_failed_fit_keeps_the_last_model)
{
    struct simulation *study = simulation_alloc((struct bo_settings){.parameters = 3});
    struct bo_bytes before, after;
    run_sliders(study, 5);
    must(bo_model_save(study->model, &before));
    answer_task(study);
    study->answers->items[5].task.points[0] = NAN;
    assert_int_equal(bo_model_fit(study->model, study->answers), BO_ENUMERIC);
    must(bo_model_save(study->model, &after));
    assert_int_equal(before.size, after.size);
    assert_memory_equal(before.data, after.data, before.size);
    assert_usable(study);
    free(before.data);
    free(after.data);
    simulation_free(study);
}

TEST(any_number_of_parameters_works_from_a_corner)
{
    const size_t sizes[] = {1, 2, 24, 25, 100, BO_MAX_PARAMETERS};
    for (size_t c = 0; c < 2 * BO_COUNT(sizes); c++) {
        struct simulation *study = simulation_alloc(
            (struct bo_settings){sizes[c / 2], c % 2, c, .start = (double[BO_MAX_PARAMETERS]){0}});
        assert_usable(study);
        run_sliders(study, 6);
        assert_usable(study);
        if (c % 2) {
            ask_pairs(study, 160, false);
            learn_scales(study);
            assert_usable(study);
        }
        simulation_free(study);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_settings_are_refused),
        cmocka_unit_test(bad_answers_and_designs_are_refused),
        cmocka_unit_test(near_copies_of_one_design_with_contradictory_votes),
        cmocka_unit_test(scales_stay_bounded_when_answers_have_no_noise),
        cmocka_unit_test(a_failed_fit_keeps_the_last_model),
        cmocka_unit_test(any_number_of_parameters_works_from_a_corner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
