/* The peaks that scale learning gives a map. */
#include "testing.h"

#include "bo/model.h"
#include "terrain.h"

static struct terrain *usual(enum terrain_shape shape, struct bo_settings settings)
{
    return terrain_alloc((struct terrain_plan){shape, settings, 0.7, 2, 1});
}

static struct terrain *three_hills(struct bo_settings settings, size_t pairs)
{
    struct terrain *terrain = usual(TERRAIN_HILL, settings);
    terrain->study->landscape = terrain_three_hills;
    for (size_t i = 0; i < settings.parameters; i++) /* all levels of a category share the peaks */
        terrain->study->weight[i] *= terrain->study->axes[i].kind != BO_CATEGORY;
    terrain_map(terrain, pairs);
    return terrain;
}

static size_t peaks(const struct terrain *terrain)
{
    return terrain->study->model->posterior->basis.shape.peaks;
}

TEST(separate_hills_are_mapped_as_peaks)
{
    double found = 0, agreed = 0;
    for (uint32_t seed = 0; seed < 4; seed++) {
        struct terrain *terrain = three_hills((struct bo_settings){.parameters = 6, .seed = seed}, 2000);
        found += peaks(terrain) / 4.0;
        agreed += agreement(terrain->study, 1) / 4;
        terrain_free(terrain);
    }
    assert_within(found, 2.5, 3.5);
    assert_within(agreed, 0.9, 1);
}

TEST(one_hill_is_not_cut_into_several)
{
    for (uint32_t seed = 0; seed < 4; seed++) {
        struct terrain *terrain = usual(seed, (struct bo_settings){.parameters = 5, .seed = seed});
        terrain_map(terrain, 1000);
        assert_within(peaks(terrain), 0, 1);
        terrain_free(terrain);
    }
}

TEST(random_answers_get_no_peaks)
{
    struct terrain *terrain =
        terrain_alloc((struct terrain_plan){TERRAIN_HILL, {.parameters = 4}, 1, CROWD, 0});
    terrain_map(terrain, 500);
    assert_int_equal(peaks(terrain), 0);
    terrain_free(terrain);
}

TEST(peaks_are_saved_and_serve_sliders_and_discrete_parameters)
{
    const struct bo_axis axes[5] = {[3] = {BO_INTEGER, 7}, [4] = {BO_CATEGORY, 2}};
    struct terrain *terrain =
        three_hills((struct bo_settings){.parameters = 5, .seed = 1, .axes = axes}, 2000);
    struct simulation *study = terrain->study;
    assert_within(peaks(terrain), 2, BO_MAX_PEAKS);
    double before = agreement(study, 1);
    reload_model(study);
    assert_near(agreement(study, 1), before, 0);
    terrain_optimize(terrain, 2020);
    learn_scales(study);
    assert_within(agreement(study, 1), before - 0.03, 1);
    assert_within(regret(study), 0, 0.3);
    terrain_free(terrain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(separate_hills_are_mapped_as_peaks),
        cmocka_unit_test(one_hill_is_not_cut_into_several),
        cmocka_unit_test(random_answers_get_no_peaks),
        cmocka_unit_test(peaks_are_saved_and_serve_sliders_and_discrete_parameters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
