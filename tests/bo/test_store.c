/* Determinism, saved models and adopted scales. */
#include "testing.h"

static struct bo_bytes save(const struct bo_model *model)
{
    struct bo_bytes saved;
    must(bo_model_save(model, &saved));
    return saved;
}

static bool same(struct bo_bytes a, struct bo_bytes b)
{
    bool equal = a.size == b.size && !memcmp(a.data, b.data, a.size);
    free(a.data);
    free(b.data);
    return equal;
}

static struct bo_bytes outcome(enum bo_method method, uint32_t seed, bool reloading)
{
    struct simulation *study =
        simulation_alloc((struct bo_settings){3, method, seed, .start = (double[]){0, 0.4, 1}});
    for (size_t step = 0; step < 14; step++) {
        if (step < 11 || step == 13)
            run_sliders(study, 1);
        else if (step == 11)
            ask_pairs(study, 160, false);
        else
            learn_scales(study);
        if (reloading)
            reload_model(study);
    }
    struct bo_bytes saved = save(study->model);
    simulation_free(study);
    return saved;
}

TEST(a_seed_gives_one_result_whether_or_not_the_model_is_reloaded)
{
    assert_true(same(outcome(BO_ADAPTIVE, 1, false), outcome(BO_ADAPTIVE, 1, true)));
    assert_true(same(outcome(BO_CLASSIC, 1, false), outcome(BO_CLASSIC, 1, true)));
    assert_false(same(outcome(BO_CLASSIC, 1, false), outcome(BO_CLASSIC, 2, false)));
}

TEST(damaged_bytes_are_refused)
{
    struct simulation *study = simulation_alloc((struct bo_settings){.parameters = 2});
    run_sliders(study, 3);
    struct bo_bytes saved = save(study->model);
    unsigned char *bytes = saved.data;
    struct bo_model *loaded = NULL;
    for (size_t at = 0; at < saved.size; at += 1 + at / 16) {
        assert_int_equal(bo_model_load(bytes, at, &loaded), BO_EINVAL);
        bytes[at] ^= 1U << at % 8;
        assert_int_equal(bo_model_load(bytes, saved.size, &loaded), BO_EINVAL);
        assert_int_equal(bo_model_adopt_scales(study->model, bytes, saved.size), BO_EINVAL);
        bytes[at] ^= 1U << at % 8;
    }
    assert_int_equal(bo_model_load(NULL, 0, &loaded), BO_EINVAL);
    assert_null(loaded);
    assert_true(same(saved, save(study->model)));
    simulation_free(study);
}

TEST(scales_are_adopted_once_and_only_by_a_like_model)
{
    struct simulation *study = simulation_alloc((struct bo_settings){.parameters = 2});
    struct simulation *wider = simulation_alloc((struct bo_settings){.parameters = 3});
    struct simulation *moved =
        simulation_alloc((struct bo_settings){.parameters = 2, .start = (double[]){0, 0}});
    struct bo_bytes scales;
    run_pairs(study, 200, false);
    must(bo_learn_scales(study->model, study->answers, &scales));
    assert_int_equal(bo_model_adopt_scales(wider->model, scales.data, scales.size), BO_EINVAL);
    assert_int_equal(bo_model_adopt_scales(moved->model, scales.data, scales.size), BO_EINVAL);

    struct bo_bytes before = save(study->model);
    must(bo_model_adopt_scales(study->model, scales.data, scales.size));
    assert_false(same(before, save(study->model)));
    run_pairs(study, 50, false);
    before = save(study->model);
    must(bo_model_adopt_scales(study->model, scales.data, scales.size));
    assert_true(same(before, save(study->model)));
    free(scales.data);
    simulation_free(study);
    simulation_free(wider);
    simulation_free(moved);
}

TEST(scales_from_few_answers_change_nothing)
{
    struct simulation *study = simulation_alloc((struct bo_settings){.parameters = 2});
    struct bo_bytes scales;
    run_sliders(study, 5);
    must(bo_learn_scales(study->model, study->answers, &scales));
    run_sliders(study, 1);
    struct bo_bytes before = save(study->model);
    must(bo_model_adopt_scales(study->model, scales.data, scales.size));
    assert_true(same(before, save(study->model)));
    free(scales.data);
    simulation_free(study);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_gives_one_result_whether_or_not_the_model_is_reloaded),
        cmocka_unit_test(damaged_bytes_are_refused),
        cmocka_unit_test(scales_are_adopted_once_and_only_by_a_like_model),
        cmocka_unit_test(scales_from_few_answers_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
