/* Learning from past studies. */
#include "testing.h"

#include "mixed.h"

enum {
    N = 4,
    PAST = 3,
    SEEDS = 6
};

struct history {
    struct simulation *theme;
    struct bo_model *past[PAST];
};

static int make_history(void **state)
{
    struct history *history = allocated(calloc(1, sizeof *history));
    history->theme = simulation_alloc((struct bo_settings){N, .seed = 50});
    for (size_t p = 0; p < PAST; p++)
        history->past[p] = past_study(history->theme, 0.04, 60 + p, 40);
    *state = history;
    return 0;
}

static int free_history(void **state)
{
    struct history *history = *state;
    for (size_t p = 0; p < PAST; p++)
        bo_model_free(history->past[p]);
    simulation_free(history->theme);
    free(history);
    return 0;
}

static struct simulation *heir(const struct history *history, struct bo_settings settings, size_t count)
{
    struct simulation *study = simulation_alloc(settings);
    resemble(study, history->theme, 0.04);
    must(bo_model_inherit(study->model, (const struct bo_model *const *)history->past, count));
    return study;
}

static double mean_regret(const struct history *history, size_t count, bool opposite, size_t answers)
{
    double sum = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        struct simulation *study = heir(history, (struct bo_settings){N, .seed = seed}, count);
        for (size_t i = 0; opposite && i < N; i++)
            study->peak[i] = 1 - study->peak[i];
        run_sliders(study, answers);
        sum += regret(study) / SEEDS;
        simulation_free(study);
    }
    return sum;
}

TEST(a_related_past_helps_from_the_start)
{
    assert_within(mean_regret(*state, PAST, false, 0), 0, 0.5 * mean_regret(*state, 0, false, 0));
    assert_within(mean_regret(*state, PAST, false, 4), 0, 0.1);
}

TEST(a_misleading_past_is_outgrown)
{
    assert_within(mean_regret(*state, PAST, true, 0), 0.5, INFINITY);
    assert_within(mean_regret(*state, PAST, true, 40), 0, 0.1);
}

TEST(an_heir_may_have_another_start_method_and_limits)
{
    const struct history *history = *state;
    const double start[N] = {0, 0, 1, 1}, limit[] = {1, 0, 0, 0, 0.05};
    struct bo_settings settings = {N, BO_CLASSIC, 1, start, .constraints = 1, .limits = limit};
    struct simulation *study = heir(history, settings, PAST), *alone = heir(history, settings, 0);
    assert_within(bo_model_best(study->model)[0], 0, 0.05 + 1e-9);
    assert_within(regret(study), 0, regret(alone) - 0.1);
    run_sliders(study, 11);
    assert_int_equal(study->task.round, 3);
    simulation_free(study);
    simulation_free(alone);
}

/* Scales bring another basis, in which the past must be restated. */
TEST(the_past_survives_saving_and_learned_scales)
{
    struct bo_bytes saved[2];
    for (size_t reloads = 0; reloads < 2; reloads++) {
        struct simulation *study = heir(*state, (struct bo_settings){N, .seed = 1}, PAST);
        for (size_t step = 0; step < 3; step++) {
            if (reloads)
                reload_model(study);
            if (step == 1)
                learn_scales(study);
            run_pairs(study, step ? 10 : 150, false);
        }
        assert_within(agreement(study, 1), 0.8, 1);
        must(bo_model_save(study->model, &saved[reloads]));
        simulation_free(study);
    }
    assert_int_equal(saved[0].size, saved[1].size);
    assert_memory_equal(saved[0].data, saved[1].data, saved[0].size);
    free(saved[0].data);
    free(saved[1].data);
}

TEST(a_category_is_inherited)
{
    const struct bo_axis axes[] = {{BO_CATEGORY, 6}, {BO_REAL, 0}};
    const double pair[] = {0.25, 0.5, 0.75, 0.5};
    struct simulation *past = simulation_alloc((struct bo_settings){2, .axes = axes});
    struct simulation *study = simulation_alloc((struct bo_settings){2, .seed = 1, .axes = axes});
    for (size_t w = 0; w < CROWD; w++)
        must(bo_answers_add(past->answers, &(struct bo_task){BO_PAIR, 2, .points = (double *)pair}, w, 5));
    must(bo_model_fit(past->model, past->answers));
    must(bo_model_inherit(study->model, (const struct bo_model *[]){past->model}, 1));
    assert_near(bo_model_best(study->model)[0], 0.75, 1e-12);
    simulation_free(past);
    simulation_free(study);
}

TEST(only_an_unfitted_model_with_the_same_axes_inherits)
{
    const struct history *history = *state;
    const struct bo_model *const *past = (const struct bo_model *const *)history->past;
    const struct bo_axis axes[N] = {{BO_INTEGER, 5}};
    const struct bo_settings settings[] = {{.parameters = N + 1}, {N, .axes = axes}, {.parameters = N}};
    for (size_t c = 0; c < BO_COUNT(settings); c++) {
        struct simulation *study = simulation_alloc(settings[c]);
        run_sliders(study, c == 2);
        assert_int_equal(bo_model_inherit(study->model, past, PAST), BO_EINVAL);
        simulation_free(study);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_related_past_helps_from_the_start),
        cmocka_unit_test(a_misleading_past_is_outgrown),
        cmocka_unit_test(an_heir_may_have_another_start_method_and_limits),
        cmocka_unit_test(the_past_survives_saving_and_learned_scales),
        cmocka_unit_test(a_category_is_inherited),
        cmocka_unit_test(only_an_unfitted_model_with_the_same_axes_inherits),
    };
    return cmocka_run_group_tests(tests, make_history, free_history);
}
