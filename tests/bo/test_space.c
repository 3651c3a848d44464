/* Discrete parameters and limits, in seeded random spaces. */
#include "testing.h"

#include "bo/model.h"
#include "mixed.h"

static void assert_allowed(const struct limited *limited, const double *design)
{
    assert_true(limited_allows(limited, design));
    for (size_t i = 0; i < limited->settings.parameters; i++)
        assert_true(design[i] == bo_snapped(limited->axes[i], design[i]));
}

static void assert_sound(const struct limited *limited, const struct bo_task *task, gsl_rng *rng)
{
    size_t n = limited->settings.parameters;
    double farthest = 0;
    assert_int_equal(limited_breaches(limited, task, rng), 0);
    for (size_t p = 0; p < task->count; p++) {
        assert_allowed(limited, task->points + p * n);
        farthest = fmax(farthest, bo_distance(task->points, task->points + p * n, n));
        for (size_t i = 0; task->type == BO_SLIDER && i < n; i++)
            assert_true(limited->axes[i].kind != BO_CATEGORY || task->points[p * n + i] == task->points[i]);
    }
    assert_within(farthest, 1e-7, INFINITY);
}

TEST(every_design_made_is_allowed_and_every_task_offers_a_choice)
{
    for (uint32_t seed = 0; seed < 30; seed++) {
        struct limited limited;
        limited_init(&limited, seed % 2 ? BO_CLASSIC : BO_ADAPTIVE, seed);
        struct simulation *study = mixed_alloc(limited.settings, false);
        size_t n = study->parameters;
        for (size_t t = 0; t < 18; t++) {
            assert_allowed(&limited, bo_model_best(study->model));
            if (t == 8)
                reload_model(study);
            if (t < 16)
                run_sliders(study, 1);
            else
                ask_pairs(study, 1, t % 2);
            assert_sound(&limited, &study->task, study->rng);
        }
        double designs[3 * MOST_LIMITED], locks[MOST_LIMITED];
        for (size_t i = 0; i < n; i++)
            locks[i] = i ? NAN : study->task.points[0];
        must(bo_suggest(study->model, locks, study->rng, 3, designs));
        for (size_t d = 0; d < 3; d++) {
            assert_allowed(&limited, designs + d * n);
            assert_true(designs[d * n] == locks[0]);
        }
        mixed_free(study);
    }
}

/* x is the nearest point of a convex set to y just if no other point of it lies on y's side of x. */
TEST(the_nearest_allowed_design_is_nearest)
{
    gsl_rng *rng = bo_rng_alloc(0, 0);
    for (uint32_t seed = 0; seed < 600; seed += 3) { /* these spaces are all real */
        struct limited limited;
        limited_init(&limited, BO_ADAPTIVE, seed);
        size_t n = limited.settings.parameters;
        double wanted[MOST_LIMITED], nearest[MOST_LIMITED], other[MOST_LIMITED];
        bo_uniform(rng, n, wanted);
        must(bo_nearest_allowed(&limited.settings, memcpy(nearest, wanted, sizeof wanted)));
        assert_allowed(&limited, nearest);
        for (size_t tried = 0; tried < 10; tried++) {
            double overlap = 0;
            bo_uniform(rng, n, other);
            must(bo_nearest_allowed(&limited.settings, other));
            for (size_t i = 0; i < n; i++)
                overlap += (wanted[i] - nearest[i]) * (other[i] - nearest[i]);
            assert_within(overlap, -INFINITY, 1e-7);
        }
    }
    gsl_rng_free(rng);
}

/* Ten shares that sum to at most 1 fill a 3.6-millionth of the cube, and each has a mean of 1 / 11. */
TEST(random_designs_fill_a_tiny_space_evenly)
{
    double limit[] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}, design[10], mean[10] = {0};
    struct simulation *study = simulation_alloc((struct bo_settings){10, .constraints = 1, .limits = limit});
    for (size_t d = 0; d < 2000; d++) {
        bo_model_random_design(study->model, study->rng, design);
        for (size_t i = 0; i < 10; i++)
            mean[i] += design[i] / 2000;
    }
    for (size_t i = 0; i < 10; i++)
        assert_near(mean[i], 1.0 / 11, 0.01);
    simulation_free(study);
}

TEST(impossible_spaces_and_starts_are_refused)
{
    const struct bo_axis two[] = {{BO_INTEGER, 2}, {BO_INTEGER, 2}},
                         three[] = {{BO_CATEGORY, 3}, {BO_REAL, 0}};
    const struct bo_settings refused[] = {
        {2, .constraints = 1, .limits = (double[]){1, 1, -0.1}},
        {2, .constraints = 1, .limits = (double[]){1, 1, 0}}, /* one design */
        {2, .constraints = 1, .limits = (double[]){0, 0, -1}},
        {2, .constraints = 1, .limits = (double[]){1, NAN, 1}},
        {2, .constraints = 1},
        {2, .constraints = BO_MAX_CONSTRAINTS + 1, .limits = (double[3 * BO_MAX_CONSTRAINTS + 3]){0}},
        {2, .axes = two, .constraints = 2,
         .limits = (double[]){1, 1, 0.9, -1, -1, -0.6}}, /* between levels */
        {2, .axes = three, .constraints = 1, .limits = (double[]){1, 1, 1}},
        {1, .axes = &(struct bo_axis){BO_CATEGORY, BO_MAX_CHOICES + 1}},
        {1, .axes = &(struct bo_axis){BO_INTEGER, 1}},
    };
    struct bo_model *model = NULL;
    for (size_t c = 0; c < BO_COUNT(refused); c++) {
        double design[] = {0.3, 0.6};
        assert_int_equal(bo_nearest_allowed(&refused[c], design), BO_EINVAL);
        assert_true(design[0] == 0.3 && design[1] == 0.6);
        assert_int_equal(bo_model_alloc(&refused[c], &model), BO_EINVAL);
    }
    struct bo_settings settings = {2, .start = (double[]){0.4, 0.4}, .constraints = 1,
                                   .limits = (double[]){1, 1, 0.5}};
    assert_int_equal(bo_model_alloc(&settings, &model), BO_EINVAL);
    settings.start = NULL;
    struct simulation *study = simulation_alloc(settings);
    assert_near(bo_model_best(study->model)[0], 0.25, 1e-9);
    double design[2];
    assert_int_equal(bo_suggest(study->model, (double[]){0.6, NAN}, study->rng, 1, design), BO_EINVAL);
    simulation_free(study);
}

TEST(the_largest_space_fits)
{
    struct bo_axis axes[BO_MAX_PARAMETERS];
    for (size_t i = 0; i < BO_MAX_PARAMETERS; i++)
        axes[i] = i < BO_MAX_ALL_CHOICES / 20 ? (struct bo_axis){BO_CATEGORY, 20}
                                              : (struct bo_axis){BO_INTEGER, 2 + i % 3};
    struct simulation *study = mixed_alloc((struct bo_settings){BO_MAX_PARAMETERS, .axes = axes}, false);
    run_sliders(study, 2);
    mixed_free(study);
    axes[BO_MAX_PARAMETERS - 1].kind = BO_CATEGORY;
    struct bo_model *model;
    assert_int_equal(bo_model_alloc(&(struct bo_settings){BO_MAX_PARAMETERS, .axes = axes}, &model),
                     BO_EINVAL);
}

TEST(what_is_learned_of_one_level_says_no_more_of_its_neighbours_than_of_others)
{
    enum {
        LEVELS = 12
    };
    const struct bo_axis axis = {BO_CATEGORY, LEVELS};
    double designs[LEVELS], mean[LEVELS], sd[LEVELS];
    for (size_t l = 0; l < LEVELS; l++)
        designs[l] = bo_centre(axis, l);
    struct simulation *study = simulation_alloc((struct bo_settings){1, .start = designs, .axes = &axis});
    for (size_t w = 0; w < CROWD; w++)
        must(bo_answers_add(study->answers, &(struct bo_task){BO_PAIR, 2, .points = designs + 5}, w, 5));
    must(bo_model_fit(study->model, study->answers));
    assert_true(bo_model_best(study->model)[0] == designs[6]);
    must(bo_model_predict(study->model, designs, LEVELS, designs + 1, mean, sd));
    assert_within(mean[6] - mean[5], 3, INFINITY);
    for (size_t l = 2; l < LEVELS; l++)
        assert_true(l == 5 || l == 6 || fabs(mean[l]) < 0.5);
    simulation_free(study);
}

static double mean_regret(const struct bo_axis axes[4], enum bo_method method)
{
    double sum = 0;
    for (uint32_t seed = 0; seed < 6; seed++) {
        struct simulation *study = mixed_alloc((struct bo_settings){4, method, seed, .axes = axes}, false);
        run_sliders(study, 70);
        sum += regret(study) / 6;
        mixed_free(study);
    }
    return sum;
}

TEST(both_methods_learn_discrete_parameters)
{
    const struct bo_axis axes[4] = {{BO_CATEGORY, 5}, {BO_INTEGER, 2}, {BO_INTEGER, 5}};
    assert_within(mean_regret(axes, BO_ADAPTIVE), 0, 0.15);
    assert_within(mean_regret(axes, BO_CLASSIC), 0, 0.45);
}

TEST(a_category_among_many_parameters_is_compared_early)
{
    const struct bo_axis axes[50] = {{BO_CATEGORY, 4}};
    size_t comparisons = 0;
    for (uint32_t seed = 0; seed < 4; seed++) {
        struct simulation *study = mixed_alloc((struct bo_settings){50, .seed = seed, .axes = axes}, false);
        for (size_t t = 0; t < 40; t++) {
            run_sliders(study, 1);
            comparisons += study->task.type == BO_PAIR && study->task.points[0] != study->task.points[50];
        }
        mixed_free(study);
    }
    assert_within(comparisons / 4.0, 2, 12);
}

/* No slider can change one of these and keep their sum. */
TEST(whole_numbers_with_a_fixed_sum_are_learned_from_pairs)
{
    const struct bo_axis axes[] = {{BO_INTEGER, 5}, {BO_INTEGER, 5}, {BO_INTEGER, 5}};
    const double limits[] = {1, 1, 1, 1.5, -1, -1, -1, -1.5};
    struct simulation *study =
        simulation_alloc((struct bo_settings){3, .axes = axes, .constraints = 2, .limits = limits});
    memcpy(study->peak, (double[]){0.9, 0.5, 0.1}, 3 * sizeof(double));
    study->noise = 0.5;
    run_sliders(study, 60);
    assert_int_equal(study->task.type, BO_PAIR);
    assert_within(bo_distance(bo_model_best(study->model), study->peak, 3), 0, 0.3);
    simulation_free(study);
}

TEST(a_peak_beyond_a_limit_is_followed_along_it)
{
    struct simulation *study =
        simulation_alloc((struct bo_settings){2, .constraints = 1, .limits = (double[]){1, 1, 1}});
    memcpy(study->peak, (double[]){0.9, 0.6}, 2 * sizeof(double));
    double top = -INFINITY;
    for (size_t k = 0; k <= 100; k++)
        top = fmax(top, true_goodness(study, (double[]){k / 100.0, 1 - k / 100.0}));
    run_sliders(study, 60);
    assert_within(true_goodness(study, bo_model_best(study->model)), top - 0.4, top + 0.01);
    simulation_free(study);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_design_made_is_allowed_and_every_task_offers_a_choice),
        cmocka_unit_test(the_nearest_allowed_design_is_nearest),
        cmocka_unit_test(random_designs_fill_a_tiny_space_evenly),
        cmocka_unit_test(impossible_spaces_and_starts_are_refused),
        cmocka_unit_test(the_largest_space_fits),
        cmocka_unit_test(what_is_learned_of_one_level_says_no_more_of_its_neighbours_than_of_others),
        cmocka_unit_test(both_methods_learn_discrete_parameters),
        cmocka_unit_test(a_category_among_many_parameters_is_compared_early),
        cmocka_unit_test(whole_numbers_with_a_fixed_sum_are_learned_from_pairs),
        cmocka_unit_test(a_peak_beyond_a_limit_is_followed_along_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
