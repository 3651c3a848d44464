/* Seeded studies with a simulated crowd. bench/bo_advice.c measures the same things more finely. */
#include "audit.h"
#include "bo/advice.h"
#include "bo/foresight.h"
#include "bo/polytope.h"
#include "testing.h"

static const double EXACT = 1e-9;

static struct terrain *usual(enum terrain_shape shape, size_t parameters, uint32_t seed)
{
    return terrain_alloc((struct terrain_plan){shape, {.parameters = parameters, .seed = seed}, 0.6, 2, 1});
}

static struct bo_outlook outlook_of(const struct bo_model *model, size_t more)
{
    struct bo_outlook outlook;
    gsl_rng *rng = bo_rng_alloc(0, 0);
    must(bo_outlook(model, more, rng, &outlook));
    gsl_rng_free(rng);
    return outlook;
}

TEST(without_answers_nothing_is_claimed)
{
    for (size_t n = 1; n <= BO_MAX_PARAMETERS; n = n * 12 + 3) {
        struct simulation *study = simulation_alloc((struct bo_settings){.parameters = n});
        double designs[BO_MAX_ALTERNATIVES * BO_MAX_PARAMETERS], chances[BO_MAX_ALTERNATIVES];
        size_t count;
        must(bo_alternatives(study->model, study->rng, &count, designs, chances));
        assert_int_equal(count, 1);
        assert_near(chances[0], 1, EXACT);
        struct bo_outlook outlook = outlook_of(study->model, 50);
        assert_false(outlook.settled);
        assert_near(outlook.low, 0.5, 1e-6);
        assert_near(outlook.high, 0.5, 1e-6);
        assert_within(outlook.gain, 0.01, outlook.shortfall);
        simulation_free(study);
    }
}

/* The prior's hill falls by 14 z^2, and four in ten choose a design that trails by 2 log 1.5. */
TEST(the_prior_accepts_the_range_that_its_hill_implies)
{
    struct simulation *study = simulation_alloc((struct bo_settings){.parameters = 2});
    struct bo_relevance each[2];
    must(bo_explain(study->model, each));
    double reach = sqrt(2 * log(1.5) / 14);
    assert_near(each[1].importance, 0.5, 1e-6);
    assert_near(each[1].low, 0.5 - reach, 0.005);
    assert_near(each[1].high, 0.5 + reach, 0.005);
    simulation_free(study);
}

TEST(an_interval_holds_its_share_and_mirrors_with_the_designs)
{
    struct simulation *study = simulation_alloc((struct bo_settings){.parameters = 1});
    for (size_t k = 0; k < 2000; k++) {
        double mean = 60 * pow(gsl_rng_uniform(study->rng), 4), sd = 20 * pow(gsl_rng_uniform(study->rng), 4);
        struct bo_interval ahead = bo_share_interval(study->model, mean, sd);
        assert_within(ahead.share, ahead.low, ahead.high);
        assert_near(bo_share_interval(study->model, -mean, sd).low, 1 - ahead.high, EXACT);
    }
    simulation_free(study);
}

TEST(intervals_cover_the_truth_on_shapes_unlike_the_prior)
{
    struct coverage coverage = {0};
    for (uint32_t seed = 0; seed < 30; seed++) {
        struct terrain *terrain = usual(seed % TERRAIN_SHAPES, 2 + seed % 6, seed);
        (seed % 4 ? terrain_optimize : terrain_map)(terrain, seed % 4 ? 25 : 250);
        audit_best_against_start(terrain, &coverage);
        audit_predictions(terrain, &coverage);
        terrain_free(terrain);
    }
    assert_within(tally_mean(coverage.covered), 0.78, 0.98);
    assert_within(tally_mean(coverage.width), 0.2, 0.5);
}

TEST(the_gain_grows_to_the_shortfall_which_answers_shrink)
{
    struct terrain *terrain = usual(TERRAIN_HILL, 5, 0);
    const struct bo_model *model = terrain->study->model;
    terrain_optimize(terrain, 10);
    struct bo_outlook early = outlook_of(model, 20);
    assert_near(outlook_of(model, 0).gain, 0, EXACT);
    assert_within(outlook_of(model, 200).gain, early.gain + 0.01, early.shortfall);
    assert_near(outlook_of(model, SIZE_MAX).gain, early.shortfall, 1e-6);
    terrain_optimize(terrain, 80);
    assert_within(outlook_of(model, 20).shortfall, 0, 0.6 * early.shortfall);
    terrain_free(terrain);
}

static double mean_answers_used(struct terrain_plan plan, size_t studies, struct tally *regrets)
{
    double used = 0;
    for (plan.settings.seed = 0; plan.settings.seed < studies; plan.settings.seed++) {
        struct terrain *terrain = terrain_alloc(plan);
        audit_until_settled(terrain, 105);
        used += bo_answers_count(terrain->study->answers);
        tally_add(regrets, regret(terrain->study));
        terrain_free(terrain);
    }
    return used / studies;
}

TEST(easy_studies_stop_early_and_others_go_on)
{
    struct tally regrets = {0};
    assert_within(
        mean_answers_used((struct terrain_plan){TERRAIN_HILL, {.parameters = 3}, 0.5, 2, 1}, 8, &regrets), 20,
        70);
    assert_within(tally_mean(regrets), 0, 0.08);
    assert_within(
        mean_answers_used((struct terrain_plan){TERRAIN_HILL, {.parameters = 12}, 1, 2, 1}, 1, &regrets), 105,
        105);
    assert_within(
        mean_answers_used((struct terrain_plan){TERRAIN_HILL, {.parameters = 2}, 1, CROWD, 0}, 8, &regrets),
        88, 105);
}

TEST(a_favourite_rating_proves_nothing)
{
    struct simulation *study = simulation_alloc((struct bo_settings){.parameters = 2});
    for (size_t w = 0; w < CROWD; w++)
        study->habits[w] = IDLE;
    run_pairs(study, 500, false);
    assert_false(bo_crowd_proven(study->model));
    simulation_free(study);
}

TEST(a_saved_model_is_still_settled)
{
    struct terrain *terrain = usual(TERRAIN_HILL, 3, 0);
    assert_true(audit_until_settled(terrain, 400));
    struct bo_bytes saved;
    struct bo_model *loaded;
    must(bo_model_save(terrain->study->model, &saved));
    must(bo_model_load(saved.data, saved.size, &loaded));
    assert_true(outlook_of(loaded, 0).settled);
    bo_model_free(loaded);
    free(saved.data);
    terrain_free(terrain);
}

static double second_peaks(enum terrain_shape shape, void (*ask)(struct terrain *, size_t), size_t answers)
{
    struct tally seen = {0};
    for (uint32_t seed = 0; seed < 5; seed++) {
        struct terrain *terrain = usual(shape, 2, seed);
        ask(terrain, answers);
        tally_add(&seen, audit_second_peak(terrain));
        terrain_free(terrain);
    }
    return tally_mean(seen);
}

TEST(a_map_shows_a_second_peak_only_where_there_is_one)
{
    assert_within(second_peaks(TERRAIN_TWINS, terrain_map, 750), 0.6, 1);
    assert_within(second_peaks(TERRAIN_BELL, terrain_map, 750), 0, 0.2);
}

TEST(so_does_a_long_optimization)
{
    assert_within(second_peaks(TERRAIN_TWINS, terrain_optimize, 200), 0.6, 1);
    assert_within(second_peaks(TERRAIN_BELL, terrain_optimize, 200), 0, 0.2);
}

TEST(so_does_a_short_one_that_seeks_alternatives)
{
    assert_within(second_peaks(TERRAIN_TWINS, terrain_seek, 105), 0.75, 1);
    assert_within(second_peaks(TERRAIN_BELL, terrain_seek, 105), 0, 0.2);
}

TEST(seeking_is_saved_and_holds_back_the_stop)
{
    struct terrain *terrain =
        terrain_alloc((struct terrain_plan){TERRAIN_HILL, {.parameters = 2}, 0.5, 0, 0});
    assert_true(audit_until_settled(terrain, 79));
    bo_model_seek_alternatives(terrain->study->model, true);
    reload_model(terrain->study);
    assert_false(audit_until_settled(terrain, 79));
    assert_true(audit_until_settled(terrain, 300));
    terrain_free(terrain);
}

static double two_equal_peaks(const struct simulation *study, const double *design)
{
    (void)study;
    return -40 * (bo_square(fabs(design[0] - 0.5) - 0.3) + bo_square(design[1] - 0.4));
}

TEST(neither_of_two_equal_peaks_is_called_a_near_certainty)
{
    for (uint32_t seed = 0; seed < 6; seed++) {
        struct simulation *study = simulation_alloc((struct bo_settings){.parameters = 2, .seed = seed});
        study->landscape = two_equal_peaks;
        study->noise = 0.3;
        run_pairs(study, 2000, false);
        learn_scales(study);
        double designs[BO_MAX_ALTERNATIVES * 2], chances[BO_MAX_ALTERNATIVES];
        size_t count;
        must(bo_alternatives(study->model, study->rng, &count, designs, chances));
        assert_int_equal(count, 2);
        assert_within(chances[0], 0.42, 0.9);
        simulation_free(study);
    }
}

TEST(parameters_rank_as_they_matter)
{
    struct tally right = {0}, shares = {0};
    for (uint32_t seed = 0; seed < 4; seed++) {
        struct terrain *terrain = usual(TERRAIN_FEW, 6, seed);
        (seed % 2 ? terrain_optimize : terrain_map)(terrain, seed % 2 ? 105 : 500);
        audit_ranking(terrain, 3, &right);
        audit_ranges(terrain, &shares);
        terrain_free(terrain);
    }
    assert_within(tally_mean(right), 0.8, 1);
    assert_near(tally_mean(shares), 0.4, 0.08);
}

TEST(sliders_tell_the_few_that_matter_from_the_rest)
{
    struct tally right = {0}, all_right = {0};
    for (uint32_t seed = 0; seed < 12; seed++) {
        struct terrain *terrain = usual(TERRAIN_FEW, 6, seed);
        terrain_optimize(terrain, 105);
        audit_few(terrain, &right, &all_right);
        terrain_free(terrain);
    }
    assert_within(tally_mean(right), 0.85, 1);
}

/* Of a category's four levels, the second is best and the fourth nearly as good. */
static double two_good_fonts(const struct simulation *study, const double *design)
{
    static const double LOSSES[] = {6, 0, 6, 0.2};
    return -LOSSES[bo_level(study->axes[0], design[0])] - 14 * bo_square(design[1] - 0.6);
}

TEST(a_category_offers_its_good_levels_and_no_others)
{
    const struct bo_axis axes[] = {{BO_CATEGORY, 4}, {BO_REAL, 0}};
    struct simulation *study = simulation_alloc((struct bo_settings){.parameters = 2, .axes = axes});
    study->landscape = two_good_fonts;
    run_pairs(study, 1000, false);
    double designs[BO_MAX_ALTERNATIVES * 2], chances[BO_MAX_ALTERNATIVES];
    size_t count;
    must(bo_alternatives(study->model, study->rng, &count, designs, chances));
    assert_int_equal(count, 2);
    assert_int_equal(1U << bo_level(axes[0], designs[0]) | 1U << bo_level(axes[0], designs[2]), 0xA);
    assert_within(chances[0], 0.42, 1);
    struct bo_relevance each[2];
    must(bo_explain(study->model, each));
    assert_int_equal(each[0].accepted, 0xA);
    assert_within(each[0].importance, each[1].importance, 1);
    simulation_free(study);
}

static void assert_allowed(const struct bo_space *space, const double *design)
{
    assert_true(bo_in_cube(design, space->parameters) && bo_within_limits(space, design));
    for (size_t i = 0; i < space->parameters; i++)
        assert_near(design[i], bo_snapped(space->axes[i], design[i]), EXACT);
}

static void assert_advice_allowed(struct simulation *study)
{
    const struct bo_space *space = bo_model_space(study->model);
    const double *best = bo_model_best(study->model);
    double designs[BO_MAX_ALTERNATIVES * BO_MAX_PARAMETERS], chances[BO_MAX_ALTERNATIVES], chance = 0,
                                                                                           importance = 0;
    size_t count, n = study->parameters;
    must(bo_alternatives(study->model, study->rng, &count, designs, chances));
    assert_memory_equal(designs, best, n * sizeof *best);
    for (size_t a = 0; a < count; a++) {
        assert_allowed(space, designs + a * n);
        chance += chances[a];
    }
    assert_near(chance, 1, EXACT);
    struct bo_relevance each[BO_MAX_PARAMETERS];
    must(bo_explain(study->model, each));
    for (size_t i = 0; i < n; i++) {
        assert_within(best[i], each[i].low, each[i].high);
        assert_near(each[i].low, bo_snapped(space->axes[i], each[i].low), EXACT);
        assert_near(each[i].high, bo_snapped(space->axes[i], each[i].high), EXACT);
        importance += each[i].importance;
    }
    assert_near(importance, 1, EXACT);
    assert_within(each[0].high, 0, 0.6 + EXACT);
    assert_within(outlook_of(study->model, 10).shortfall, 0, 0.5);
}

/* Long enough for scouts to be sent. */
TEST(advice_and_scouts_keep_to_axes_and_limits)
{
    const struct bo_axis axes[] = {{BO_REAL, 0}, {BO_INTEGER, 7}, {BO_INTEGER, 2}, {BO_CATEGORY, 3}};
    const double limits[] = {1, 0, 0, 0, 0.6, 1, 1, 0.5, 0, 1.3};
    struct simulation *study = simulation_alloc(
        (struct bo_settings){.parameters = 4, .axes = axes, .constraints = 2, .limits = limits});
    study->peak[0] = study->peak[1] = 0.8;
    study->noise = 0.6;
    size_t scouts = 0;
    for (size_t answers = 0; answers < 220; answers++) {
        if (answers % 20 == 0)
            assert_advice_allowed(study);
        run_sliders(study, 1);
        if (study->task.type != BO_SLIDER || study->task.count != 2)
            continue;
        scouts++;
        for (size_t step = 0; step <= 20; step++) {
            double design[4];
            bo_slider_design(&study->task, 4, step / 20.0, design);
            bo_snap(bo_model_space(study->model), design);
            assert_allowed(bo_model_space(study->model), design);
        }
    }
    assert_within(scouts, 5, 45);
    simulation_free(study);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_answers_nothing_is_claimed),
        cmocka_unit_test(the_prior_accepts_the_range_that_its_hill_implies),
        cmocka_unit_test(an_interval_holds_its_share_and_mirrors_with_the_designs),
        cmocka_unit_test(intervals_cover_the_truth_on_shapes_unlike_the_prior),
        cmocka_unit_test(the_gain_grows_to_the_shortfall_which_answers_shrink),
        cmocka_unit_test(easy_studies_stop_early_and_others_go_on),
        cmocka_unit_test(a_favourite_rating_proves_nothing),
        cmocka_unit_test(a_saved_model_is_still_settled),
        cmocka_unit_test(a_map_shows_a_second_peak_only_where_there_is_one),
        cmocka_unit_test(so_does_a_long_optimization),
        cmocka_unit_test(so_does_a_short_one_that_seeks_alternatives),
        cmocka_unit_test(seeking_is_saved_and_holds_back_the_stop),
        cmocka_unit_test(neither_of_two_equal_peaks_is_called_a_near_certainty),
        cmocka_unit_test(parameters_rank_as_they_matter),
        cmocka_unit_test(sliders_tell_the_few_that_matter_from_the_rest),
        cmocka_unit_test(a_category_offers_its_good_levels_and_no_others),
        cmocka_unit_test(advice_and_scouts_keep_to_axes_and_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
