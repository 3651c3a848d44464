/* Taste groups: found where they are, and nowhere else. */
#include "testing.h"

#include "bo/sample.h"
#include "divided.h"

static struct divided *survey(struct divided_plan plan, uint32_t seed, size_t pairs)
{
    struct divided *crowd = divided_alloc(&plan, (struct bo_settings){.seed = seed});
    divided_import(crowd, pairs);
    return crowd;
}

static struct bo_groups groups_of(const struct divided *crowd)
{
    struct bo_groups groups;
    must(bo_find_groups(crowd->study->model, crowd->study->answers, &groups));
    return groups;
}

/* Frees the crowd. Its tastes are listed largest first, as groups are. */
static void assert_found(struct divided *crowd, double least_placed)
{
    struct bo_groups groups = groups_of(crowd);
    assert_int_equal(groups.count, crowd->tastes);
    assert_within(divided_placed(crowd, &groups), least_placed, 1);
    double total = 0;
    for (size_t g = 0; g < groups.count; g++) {
        total += groups.shares[g];
        assert_near(groups.shares[g], crowd->plan.shares[g], 0.08);
        const double *best = bo_model_best(groups.models[g]);
        for (size_t other = 0; other < groups.count; other++)
            assert_true(divided_loss(crowd, crowd->peaks[g], best) <=
                        divided_loss(crowd, crowd->peaks[other], best));
    }
    assert_near(total, 1, 1e-9);
    bo_groups_clear(&groups);
    divided_free(crowd);
}

TEST(even_and_uneven_splits_are_found)
{
    struct divided_plan plans[] = {
        DIVIDED(40, {0.6, 0.4}, DIVIDED_USUAL),
        DIVIDED(40, {0.85, 0.15}, DIVIDED_USUAL),
        DIVIDED(40, {0.5, 0.3, 0.2}, DIVIDED_USUAL),
    };
    for (size_t p = 0; p < BO_COUNT(plans); p++) {
        plans[p].apart = 0.8;
        assert_found(survey(plans[p], 1 + p, 2000), 0.95);
    }
}

TEST(sliders_show_groups_too)
{
    const struct divided_plan plan = DIVIDED(20, {0.65, 0.35}, .individual = 0.03);
    struct divided *crowd = divided_alloc(&plan, (struct bo_settings){.seed = 4});
    divided_sliders(crowd, 500);
    assert_found(crowd, 0.85);
}

TEST(a_study_too_large_to_search_whole_places_every_worker)
{
    assert_found(survey((struct divided_plan)DIVIDED(600, {0.7, 0.3}, DIVIDED_USUAL), 5, 24000), 0.95);
}

TEST(no_group_comes_of_noise_carelessness_or_individual_variation)
{
    const struct divided_plan plans[] = {
        DIVIDED(40, {1}, DIVIDED_USUAL),
        DIVIDED(40, {1}, .individual = 0.1),
        DIVIDED(40, {1}, .careless = 0.5, .indifferent = 0.2),
        DIVIDED(40, {1}, .careless = 1),
        DIVIDED(40, {1}, .indifferent = 1),
        DIVIDED(1500, {1}, DIVIDED_USUAL),
    };
    for (size_t p = 0; p < BO_COUNT(plans); p++) {
        struct divided *crowd = survey(plans[p], 10 + p, p ? 2000 : 20000);
        struct bo_groups groups = groups_of(crowd);
        assert_int_equal(groups.count, 1);
        assert_memory_equal(bo_model_best(groups.models[0]), bo_model_best(crowd->study->model),
                            sizeof(double[6]));
        for (size_t w = 0; w < groups.workers; w++)
            assert_true(groups.trust[w] == bo_model_trust(crowd->study->model, w));
        bo_groups_clear(&groups);
        divided_free(crowd);
    }
}

TEST(trust_is_judged_within_the_group)
{
    struct divided_plan plan = DIVIDED(40, {0.75, 0.25}, DIVIDED_USUAL);
    plan.apart = 0.9;
    struct divided *crowd = survey(plan, 6, 2000);
    struct bo_groups groups = groups_of(crowd);
    size_t wronged_by_crowd = 0;
    for (size_t w = 0; w < groups.workers; w++) {
        bool earnest = crowd->workers[w].habit == EARNEST;
        wronged_by_crowd += earnest && bo_model_trust(crowd->study->model, w) < 0.5;
        assert_int_equal(groups.trust[w] >= 0.5, earnest);
        assert_int_equal(groups.doubts[w] == 0, earnest);
        assert_int_equal(groups.group_of[w], earnest ? crowd->taste_of[w] : -1);
    }
    assert_true(wronged_by_crowd > 0);
    bo_groups_clear(&groups);
    divided_free(crowd);
}

TEST(the_excluded_and_the_absent_have_no_group_and_make_none)
{
    struct divided *crowd = survey((struct divided_plan)DIVIDED(20, {0.6, 0.4}), 7, 1000);
    struct simulation *study = crowd->study;
    must(bo_answers_add(study->answers, &study->task, 21, 3));
    for (size_t w = 12; w < 20; w++)
        must(bo_answers_exclude(study->answers, w));
    must(bo_model_fit(study->model, study->answers));
    struct bo_groups groups = groups_of(crowd);
    assert_int_equal(groups.count, 1);
    for (size_t w = 0; w <= 20; w++)
        assert_int_equal(groups.group_of[w], w < 12 ? 0 : -1);
    bo_groups_clear(&groups);
    divided_free(crowd);
}

TEST(a_study_that_has_hardly_begun_has_one_group)
{
    for (size_t pairs = 0; pairs < 30; pairs = 2 * pairs + 1) {
        struct divided *crowd = survey((struct divided_plan)DIVIDED(40, {0.6, 0.4}), 8, pairs);
        struct bo_groups groups = groups_of(crowd);
        assert_int_equal(groups.count, 1);
        bo_groups_clear(&groups);
        divided_free(crowd);
    }
}

TEST(a_sample_is_bounded_and_keeps_enough_of_each_worker)
{
    struct divided *crowd = survey((struct divided_plan)DIVIDED(30, {1}), 9, 6000);
    for (size_t rows = 2000; rows <= 8000; rows *= 2) {
        struct bo_answers sample;
        size_t counts[30] = {0};
        must(bo_answers_sample(crowd->study->answers, NULL, rows, &sample));
        assert_near(2.0 * sample.count, rows, 100);
        for (size_t i = 0; i < sample.count; i++)
            counts[sample.items[i].worker]++;
        for (size_t w = 0; w < 30; w++)
            assert_true(w < sample.workers ? counts[w] >= 80 : !counts[w]);
        free(sample.items);
    }
    divided_free(crowd);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(even_and_uneven_splits_are_found),
        cmocka_unit_test(sliders_show_groups_too),
        cmocka_unit_test(a_study_too_large_to_search_whole_places_every_worker),
        cmocka_unit_test(no_group_comes_of_noise_carelessness_or_individual_variation),
        cmocka_unit_test(trust_is_judged_within_the_group),
        cmocka_unit_test(the_excluded_and_the_absent_have_no_group_and_make_none),
        cmocka_unit_test(a_study_that_has_hardly_begun_has_one_group),
        cmocka_unit_test(a_sample_is_bounded_and_keeps_enough_of_each_worker),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
