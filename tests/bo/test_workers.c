/* Trust, doubts and exclusion. Worker SUSPECT stands beside a crowd of earnest ones. */
#include "testing.h"

#include <gsl/gsl_randist.h>

#include "bo/conduct.h"

enum {
    N = 4,
    SUSPECT = CROWD
};

static struct simulation *crowd(uint32_t seed)
{
    struct simulation *study = simulation_alloc((struct bo_settings){.parameters = N, .seed = seed});
    run_pairs(study, 200, false);
    return study;
}

static void ask(struct simulation *study, enum bo_task_type type)
{
    must(type == BO_PAIR ? bo_next_pair(study->model, false, study->rng, &study->task)
                         : bo_next_slider(study->model, study->rng, &study->task));
}

static void give(struct simulation *study, double value)
{
    must(bo_answers_add(study->answers, &study->task, SUSPECT, value));
}

static void mirror(struct simulation *study)
{
    struct bo_task *task = &study->task;
    for (size_t p = 0; p < task->count / 2; p++)
        for (size_t i = 0; i < N; i++) {
            double *near = &task->points[p * N + i], *far = &task->points[(task->count - 1 - p) * N + i],
                   kept = *near;
            *near = *far + 1e-12 * (0.5 - *far);
            *far = kept;
        }
    task->start = gsl_rng_uniform(study->rng);
}

/* Fits, frees the study and checks the verdict. */
static void assert_verdict(struct simulation *study, bool trusted, unsigned present, unsigned absent)
{
    must(bo_model_fit(study->model, study->answers));
    assert_int_equal(bo_model_trust(study->model, SUSPECT) >= 0.5, trusted);
    assert_int_equal(bo_model_doubts(study->model, SUSPECT) & (present | absent), present);
    assert_int_equal(bo_model_doubts(study->model, SUSPECT + 1), 0);
    simulation_free(study);
}

TEST(one_rating_or_position_is_proven_but_not_at_once)
{
    for (size_t c = 0; c < 4; c++) {
        struct simulation *study = crowd(c);
        size_t count = c < 2 ? 20 : 9;
        for (size_t i = 0; i < count; i++) {
            ask(study, c % 2 ? BO_PAIR : BO_SLIDER);
            give(study, c % 2 ? 5 : 0.5);
        }
        assert_verdict(study, false, BO_DOUBT_ALIKE | (c < 2 ? BO_DOUBT_PROVEN : 0),
                       BO_DOUBT_PROVEN | BO_DOUBT_HASTY);
    }
}

TEST(an_unmoved_handle_is_proven_unless_the_trace_shows_a_search)
{
    for (int searched = 0; searched < 2; searched++) {
        struct simulation *study = crowd(0);
        for (size_t i = 0; i < 12; i++) {
            ask(study, BO_SLIDER);
            double start = study->task.start;
            give(study, start);
            bo_answers_describe(study->answers, 3000,
                                (double[]){0, start, 900, searched ? start < 0.5 : start, 2000, start}, 3);
        }
        must(bo_model_fit(study->model, study->answers));
        assert_int_equal(bo_model_doubts(study->model, SUSPECT) & ~BO_DOUBT_UNLIKE_CROWD,
                         searched ? 0 : BO_DOUBT_UNMOVED | BO_DOUBT_PROVEN);
        simulation_free(study);
    }
}

TEST(haste_is_proven_only_if_the_answers_are_poor)
{
    for (int earnest = 0; earnest < 2; earnest++) {
        struct simulation *study = crowd(1);
        for (size_t i = 0; i < 100; i++) {
            ask(study, BO_PAIR);
            give(study, simulated_value(study, earnest ? EARNEST : RANDOM));
            bo_answers_describe(study->answers, 120, NULL, 0);
        }
        assert_verdict(study, earnest, BO_DOUBT_HASTY | (earnest ? 0 : BO_DOUBT_PROVEN), BO_DOUBT_PROVEN);
    }
}

TEST(slow_shaky_or_keyboard_work_costs_no_trust)
{
    double trust[3];
    for (size_t manner = 0; manner < 3; manner++) {
        struct simulation *study = crowd(2);
        for (size_t i = 0; i < 6; i++) {
            ask(study, BO_SLIDER);
            double start = study->task.start, value = simulated_value(study, EARNEST), trace[2 * 100];
            size_t count = manner == 1 ? 100 : 3;
            for (size_t k = 0; k < count; k++) {
                trace[2 * k] = 500.0 * k;
                trace[2 * k + 1] =
                    start + (value - start) * k / (count - 1) + (manner == 1 ? 0.1 * sin(k) : 0);
            }
            give(study, value);
            if (manner)
                bo_answers_describe(study->answers, 60000, trace, count);
        }
        must(bo_model_fit(study->model, study->answers));
        trust[manner] = bo_model_trust(study->model, SUSPECT);
        assert_within(trust[manner], trust[0] - 1e-3, 1);
        assert_verdict(study, true, 0, ~0U);
    }
}

TEST(contradicting_oneself_is_proven)
{
    for (enum bo_task_type type = BO_SLIDER; type <= BO_PAIR; type++) {
        struct simulation *study = crowd(3);
        for (size_t i = 0; i < 16; i++) {
            ask(study, type);
            double value = type == BO_PAIR ? 1 + i % 2 * 4 : gsl_ran_flat(study->rng, 0, 0.25) + i % 2 * 0.75;
            give(study, value);
            mirror(study);
            give(study, value);
        }
        assert_verdict(study, false, BO_DOUBT_INCONSISTENT | BO_DOUBT_PROVEN, BO_DOUBT_HASTY);
    }
}

/* The suspect hates what the crowd likes. */
TEST(a_consistent_dissenter_is_trusted_and_never_proven_careless)
{
    for (size_t c = 0; c < 4; c++) {
        struct simulation *study = crowd(c);
        bool repeats = c < 2;
        run_pairs(study, 600, false);
        for (size_t i = 0; i < N; i++)
            study->peak[i] = study->peak[i] < 0.5;
        for (size_t i = 0; i < 60; i++) {
            if (repeats && i % 3 == 2)
                mirror(study);
            else
                ask(study, c % 2 ? BO_PAIR : BO_SLIDER);
            give(study, simulated_value(study, EARNEST));
        }
        must(bo_model_fit(study->model, study->answers));
        assert_int_equal(bo_model_doubts(study->model, SUSPECT) & ~BO_DOUBT_UNLIKE_CROWD, 0);
        assert_within(bo_model_trust(study->model, SUSPECT), repeats ? 0.5 : 0, 1);
        assert_true(c % 2 == 0 || bo_model_doubts(study->model, SUSPECT) == BO_DOUBT_UNLIKE_CROWD);
        simulation_free(study);
    }
}

TEST(calling_most_close_pairs_equal_is_earnest)
{
    struct simulation *study = crowd(4);
    for (size_t i = 0; i < 80; i++) {
        must(bo_next_pair(study->model, true, study->rng, &study->task));
        give(study, i % 5 == 4 ? simulated_value(study, EARNEST) : 3);
    }
    assert_verdict(study, true, 0, ~(unsigned)BO_DOUBT_UNLIKE_CROWD);
}

static double lead(const struct bo_model *model, double *sd)
{
    double mean;
    must(bo_model_predict(model, (double[N]){0.9, 0.1, 0.2, 0.7}, 1, (double[N]){0.2, 0.6, 0.5, 0.5}, &mean,
                          sd));
    return mean;
}

TEST(excluding_everyone_gives_the_prior)
{
    for (enum bo_method method = BO_ADAPTIVE; method <= BO_CLASSIC; method++) {
        struct simulation *study = simulation_alloc((struct bo_settings){.parameters = N, .method = method});
        double prior_sd, sd, prior = lead(study->model, &prior_sd);
        study->habits[0] = IDLE;
        study->crowd = 2;
        run_sliders(study, 30);
        lead(study->model, &sd);
        assert_within(sd, 0, prior_sd * 0.999);
        for (size_t w = 0; w < CROWD; w++)
            must(bo_answers_exclude(study->answers, w));
        must(bo_model_fit(study->model, study->answers));
        assert_near(lead(study->model, &sd), prior, 0.02);
        assert_near(sd, prior_sd, 0.05 * prior_sd);
        assert_memory_equal(bo_model_best(study->model), ((double[]){0.5, 0.5, 0.5, 0.5}), sizeof(double[N]));
        assert_true(bo_model_doubts(study->model, 0) & BO_DOUBT_UNMOVED);
        ask(study, BO_SLIDER);
        assert_int_equal(study->task.round, method == BO_CLASSIC ? 7 : 0);
        assert_int_equal(bo_answers_exclude(study->answers, SIZE_MAX), BO_EINVAL);
        simulation_free(study);
    }
}

TEST(excluding_the_majority_hands_the_model_to_the_rest)
{
    struct simulation *study = crowd(5);
    for (size_t i = 0; i < N; i++)
        study->peak[i] = 1 - study->peak[i];
    for (size_t i = 0; i < 100; i++) {
        ask(study, BO_PAIR);
        give(study, simulated_value(study, EARNEST));
    }
    must(bo_model_fit(study->model, study->answers));
    for (size_t w = 0; w < CROWD; w++)
        must(bo_answers_exclude(study->answers, w));
    must(bo_model_fit(study->model, study->answers));
    assert_within(agreement(study, 1), 0.8, 1);
    assert_verdict(study, true, 0, ~0U);
}

TEST(a_late_answer_to_a_classic_round_of_pairs_is_unused)
{
    struct simulation *study = simulation_alloc((struct bo_settings){.parameters = N, .method = BO_CLASSIC});
    double bests[BO_ROUND_TASKS][N];
    for (size_t i = 0; i < BO_ROUND_TASKS; i++) {
        ask(study, BO_PAIR);
        study->task.round = 1;
        give(study, 5);
        must(bo_model_fit(study->model, study->answers));
        memcpy(bests[i], bo_model_best(study->model), sizeof bests[i]);
        if (i)
            assert_int_equal(bo_distance(bests[i], bests[i - 1], N) < 1e-3, i >= BO_ROUND_ANSWERS);
    }
    simulation_free(study);
}

/* The designs on an adaptive slider look about equally good, so an earnest worker often picks another the
 * second time. Only their trust would then stand between them and a proof. */
TEST(repeated_adaptive_sliders_seldom_tell_against_earnest_workers)
{
    size_t proven = 0;
    for (uint32_t seed = 0; seed < 16; seed++) {
        struct simulation *study = simulation_alloc((struct bo_settings){.parameters = N, .seed = seed});
        run_sliders(study, 100);
        for (size_t i = 0; i < 14 * CROWD; i++) {
            ask(study, BO_SLIDER);
            for (size_t time = 0; time < 2; time++)
                must(
                    bo_answers_add(study->answers, &study->task, i % CROWD, simulated_value(study, EARNEST)));
        }
        struct bo_conduct *conduct = allocated(bo_conduct_alloc(study->answers));
        for (size_t w = 0; w < CROWD; w++)
            proven += (conduct[w].doubts & BO_DOUBT_PROVEN) != 0;
        free(conduct);
        simulation_free(study);
    }
    assert_within(proven / (16.0 * CROWD), 0, 0.09);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_rating_or_position_is_proven_but_not_at_once),
        cmocka_unit_test(an_unmoved_handle_is_proven_unless_the_trace_shows_a_search),
        cmocka_unit_test(haste_is_proven_only_if_the_answers_are_poor),
        cmocka_unit_test(slow_shaky_or_keyboard_work_costs_no_trust),
        cmocka_unit_test(contradicting_oneself_is_proven),
        cmocka_unit_test(a_consistent_dissenter_is_trusted_and_never_proven_careless),
        cmocka_unit_test(calling_most_close_pairs_equal_is_earnest),
        cmocka_unit_test(excluding_everyone_gives_the_prior),
        cmocka_unit_test(excluding_the_majority_hands_the_model_to_the_rest),
        cmocka_unit_test(a_late_answer_to_a_classic_round_of_pairs_is_unused),
        cmocka_unit_test(repeated_adaptive_sliders_seldom_tell_against_earnest_workers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
