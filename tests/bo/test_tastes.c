/* Segments, their blend and compromise, and what holds for every taste. */
#include "testing.h"

#include "bo/solver.h"
#include "divided.h"

enum {
    N = 6
};

static const struct divided_plan SPLIT = DIVIDED(40, {0.75, 0.25}, DIVIDED_USUAL);
static const double TARGET[] = {0.2, 0.8};

/* A crowd's two segments, and a third without answers. */
struct audience {
    struct divided *crowd;
    union {
        struct bo_model *owned[3];
        const struct bo_model *segments[3];
    };
};

static struct audience audience_of(struct divided *crowd)
{
    struct audience audience = {.crowd = crowd};
    must(bo_fit_segments(crowd->study->model, crowd->study->answers, crowd->taste_of, 3, audience.owned));
    return audience;
}

static struct audience surveyed(uint32_t seed)
{
    struct divided *crowd = divided_alloc(&SPLIT, (struct bo_settings){.seed = seed});
    divided_import(crowd, 1500);
    return audience_of(crowd);
}

static void audience_free(struct audience audience)
{
    for (size_t s = 0; s < 3; s++)
        bo_model_free(audience.owned[s]);
    divided_free(audience.crowd);
}

TEST(a_full_prior_that_is_diagonal_gives_the_usual_fit)
{
    struct simulation *study = simulation_alloc((struct bo_settings){.parameters = 3, .seed = 1});
    struct bo_posterior *usual = study->model->posterior, *full;
    struct bo_observations observations;
    size_t terms = usual->basis.terms;
    double *precision = allocated(calloc(terms * terms, sizeof *precision));
    for (size_t k = 0; k < terms; k++)
        precision[k * terms + k] = 1 / bo_square(usual->prior.sd[k]);
    ask_pairs(study, 200, false);
    must(bo_observe(study->answers, BO_ADAPTIVE, &observations));
    must(bo_posterior_copy(usual, &full));
    must(bo_solve(usual, &observations, NULL));
    must(bo_solve_under(full, usual->prior.mean, precision, &observations, &(double){0}));
    assert_near(bo_distance(usual->weights, full->weights, terms), 0, 0.01);
    bo_posterior_free(full);
    free(observations.items);
    free(precision);
    simulation_free(study);
}

TEST(each_segment_has_its_own_best_and_an_empty_one_the_crowds)
{
    struct audience audience = surveyed(1);
    struct divided *crowd = audience.crowd;
    const double *common = bo_model_best(crowd->study->model);
    for (size_t s = 0; s < 2; s++)
        assert_within(divided_loss(crowd, crowd->peaks[s], bo_model_best(audience.segments[s])), 0, 0.7);
    assert_within(divided_loss(crowd, crowd->peaks[1], common), 1.5, INFINITY);
    assert_near(bo_distance(bo_model_best(audience.segments[2]), common, N), 0, 0.02);
    audience_free(audience);
}

TEST(a_blend_is_the_weighted_mean_of_goodness)
{
    struct audience audience = surveyed(2);
    struct bo_model *blend;
    must(bo_blend(audience.segments, (double[]){1, 3, 0}, 3, &blend));
    const double *best = bo_model_best(blend);
    for (size_t probe = 0; probe < 50; probe++) {
        double design[N];
        bo_uniform(audience.crowd->study->rng, N, design);
        double fall = (divided_lead(audience.segments[0], best, design) +
                       3 * divided_lead(audience.segments[1], best, design)) /
                      4;
        assert_within(fall, 0, INFINITY);
        assert_near(divided_shortfall(blend, design), fall, 0.02 * fall + 0.02);
    }
    bo_model_free(blend);
    audience_free(audience);
}

TEST(a_compromise_leaves_both_equally_short_and_no_blend_does_better)
{
    struct audience audience = surveyed(3);
    struct bo_model *compromise, *blend;
    must(bo_compromise(audience.segments, 2, &compromise));
    const double *best = bo_model_best(compromise);
    double worst = divided_shortfall(audience.segments[0], best), peak[N];
    assert_near(divided_shortfall(audience.segments[1], best), worst, 0.15);
    for (size_t step = 0; step <= 10; step++) {
        must(bo_blend(audience.segments, (double[]){step, 10 - step}, 2, &blend));
        const double *rival = bo_model_best(blend);
        assert_true(fmax(divided_shortfall(audience.segments[0], rival),
                         divided_shortfall(audience.segments[1], rival)) > worst - 0.1);
        bo_model_free(blend);
    }
    must(bo_suggest(compromise, NULL, audience.crowd->study->rng, 1, peak));
    for (size_t s = 0; s < 2; s++) /* the model's own goodness peaks at much the same design */
        assert_within(divided_shortfall(audience.segments[s], peak), 0, worst + 0.25);
    bo_model_free(compromise);
    audience_free(audience);
}

/* Each side has a favourite level that the other dislikes. Both can live with the third, whose mean is
 * lowest. */
static double feud(const struct simulation *simulation, const double *design)
{
    static const double liking[2][3] = {{0, -5, -3}, {-5, 0, -3}};
    return liking[simulation->peak[0] > 0.5][(size_t)(3 * design[0])] - 10 * bo_square(design[1] - 0.5);
}

TEST(a_compromise_may_be_a_choice_that_no_blend_would_make)
{
    const struct divided_plan plan = {.parameters = 2, .workers = 20, .shares = {0.5, 0.5}, .apart = 0.1};
    const struct bo_axis axes[] = {{BO_CATEGORY, 3}, {BO_REAL, 0}};
    struct divided *crowd = divided_alloc(&plan, (struct bo_settings){.seed = 4, .axes = axes});
    crowd->study->landscape = feud;
    for (size_t w = 0; w < plan.workers; w++)
        crowd->workers[w].peak[0] = crowd->taste_of[w];
    divided_import(crowd, 2000);
    struct audience audience = audience_of(crowd);
    struct bo_model *compromise;
    double peak[2];
    must(bo_compromise(audience.segments, 2, &compromise));
    must(bo_suggest(compromise, NULL, crowd->study->rng, 1, peak));
    assert_near(bo_model_best(compromise)[0], 2.5 / 3, 1e-12);
    assert_near(peak[0], 2.5 / 3, 1e-12);
    bo_model_free(compromise);
    audience_free(audience);
}

TEST(tasks_asked_of_a_weighted_audience_lead_to_its_optimum)
{
    double to_target = 0, to_sample = 0, peak[N];
    for (uint32_t seed = 0; seed < 3; seed++) {
        struct divided *crowd = divided_alloc(&SPLIT, (struct bo_settings){.seed = seed});
        struct bo_model *blend = divided_aim(crowd, TARGET, 200);
        divided_optimum(crowd, TARGET, peak);
        to_target += divided_loss(crowd, peak, bo_model_best(blend));
        divided_optimum(crowd, SPLIT.shares, peak);
        to_sample += divided_loss(crowd, peak, bo_model_best(blend));
        bo_model_free(blend);
        divided_free(crowd);
    }
    assert_within(to_target / to_sample, 0, 0.6);
}

TEST(a_classic_audience_keeps_its_slider_until_the_round_closes)
{
    struct divided *crowd = divided_alloc(&SPLIT, (struct bo_settings){.method = BO_CLASSIC, .seed = 5});
    struct simulation *study = crowd->study;
    double last[2 * N] = {0};
    for (size_t i = 0; i < 4 * BO_ROUND_ANSWERS; i++) {
        bo_model_free(divided_aim(crowd, TARGET, 1));
        assert_int_equal(study->task.round, 1 + i / BO_ROUND_ANSWERS);
        assert_int_equal(bo_distance(last, study->task.points, BO_COUNT(last)) == 0,
                         i % BO_ROUND_ANSWERS > 0);
        memcpy(last, study->task.points, sizeof last);
    }
    divided_free(crowd);
}

/* Frees the model. */
static void assert_allowed_once_reloaded(const struct bo_settings *settings, struct bo_model *model)
{
    struct bo_bytes saved;
    double nearest[N];
    must(bo_model_save(model, &saved));
    bo_model_free(model);
    must(bo_model_load(saved.data, saved.size, &model));
    memcpy(nearest, bo_model_best(model), sizeof nearest);
    must(bo_nearest_allowed(settings, nearest));
    assert_near(bo_distance(nearest, bo_model_best(model), N), 0, 1e-9);
    free(saved.data);
    bo_model_free(model);
}

TEST(every_taste_keeps_to_axes_and_limits_in_a_study_with_a_past)
{
    const struct bo_axis axes[N] = {{BO_INTEGER, 5}, {BO_CATEGORY, 4}, {BO_INTEGER, 2}};
    const double limits[] = {1, 0, 0, 1, 1, 1, 1.2};
    const struct bo_settings settings = {
        .parameters = N, .seed = 7, .axes = axes, .constraints = 1, .limits = limits};
    struct divided *earlier = divided_alloc(&SPLIT, settings), *crowd = divided_alloc(&SPLIT, settings);
    divided_sliders(earlier, 30);
    must(bo_model_inherit(crowd->study->model, (const struct bo_model *[]){earlier->study->model}, 1));
    assert_allowed_once_reloaded(&settings, divided_aim(crowd, TARGET, 20));
    assert_allowed_once_reloaded(&settings, divided_aim(crowd, NULL, 20));
    struct bo_answers *own = divided_own(crowd, crowd->peaks[1], 0.5, 5);
    struct bo_model *model;
    for (size_t b = 0; b <= 4; b++) {
        must(bo_own_taste(crowd->study->model, own, &(double){b / 4.0}, 1, &model));
        assert_allowed_once_reloaded(&settings, model);
    }
    struct bo_groups groups;
    divided_import(crowd, 2000);
    must(bo_find_groups(crowd->study->model, crowd->study->answers, &groups));
    assert_int_equal(groups.count, 2);
    for (size_t g = 0; g < groups.count; g++) {
        assert_allowed_once_reloaded(&settings, groups.models[g]);
        groups.models[g] = NULL;
    }
    bo_groups_clear(&groups);
    bo_answers_free(own);
    divided_free(earlier);
    divided_free(crowd);
}

TEST(bad_arguments_are_refused)
{
    struct audience audience = surveyed(8), other = surveyed(9);
    const struct simulation *study = audience.crowd->study;
    struct bo_answers *narrow = bo_answers_alloc(N - 1);
    struct bo_model *made[BO_MAX_SEGMENTS];
    const double weights[][2] = {{0, 0}, {-1, 2}, {NAN, 1}, {INFINITY, 1}};
    for (size_t w = 0; w < BO_COUNT(weights); w++)
        assert_int_equal(bo_blend(audience.segments, weights[w], 2, made), BO_EINVAL);
    const struct bo_model *strangers[] = {audience.segments[0], other.segments[0]};
    assert_int_equal(bo_compromise(strangers, 2, made), BO_EINVAL);
    assert_int_equal(bo_compromise(strangers, 0, made), BO_EINVAL);
    assert_int_equal(bo_fit_segments(study->model, study->answers, audience.crowd->taste_of, 1, made),
                     BO_EINVAL);
    assert_int_equal(bo_own_taste(study->model, study->answers, &(double){NAN}, 1, made), BO_EINVAL);
    assert_int_equal(bo_own_taste(study->model, narrow, &(double){0.5}, 1, made), BO_EINVAL);
    assert_int_equal(bo_find_groups(study->model, narrow, &(struct bo_groups){0}), BO_EINVAL);
    bo_answers_free(narrow);
    audience_free(audience);
    audience_free(other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_prior_that_is_diagonal_gives_the_usual_fit),
        cmocka_unit_test(each_segment_has_its_own_best_and_an_empty_one_the_crowds),
        cmocka_unit_test(a_blend_is_the_weighted_mean_of_goodness),
        cmocka_unit_test(a_compromise_leaves_both_equally_short_and_no_blend_does_better),
        cmocka_unit_test(a_compromise_may_be_a_choice_that_no_blend_would_make),
        cmocka_unit_test(tasks_asked_of_a_weighted_audience_lead_to_its_optimum),
        cmocka_unit_test(a_classic_audience_keeps_its_slider_until_the_round_closes),
        cmocka_unit_test(every_taste_keeps_to_axes_and_limits_in_a_study_with_a_past),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
