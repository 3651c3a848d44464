/* The held-out check finds real signal, and nothing else. */
#include "testing.h"

#include <gsl/gsl_randist.h>

#include "bo/answers.h"

static struct bo_check check(const struct simulation *study)
{
    struct bo_check result;
    must(bo_check(study->model, study->answers, &result));
    assert_within(result.accuracy, result.low, result.high);
    return result;
}

static void shuffle(struct simulation *study)
{
    struct bo_answer *items = study->answers->items;
    for (size_t i = study->answers->count; i > 1; i--) {
        size_t other = gsl_rng_uniform_int(study->rng, i);
        double value = items[i - 1].value;
        items[i - 1].value = items[other].value;
        items[other].value = value;
    }
}

TEST(a_few_answers_are_too_few)
{
    struct simulation *study = simulation_alloc((struct bo_settings){.parameters = 2});
    assert_int_equal(check(study).signal, BO_SIGNAL_TOO_FEW);
    ask_pairs(study, 8, false);
    assert_int_equal(check(study).signal, BO_SIGNAL_TOO_FEW);
    simulation_free(study);
}

TEST(earnest_pairs_have_a_signal_until_shuffled)
{
    size_t alarms = 0;
    for (uint32_t seed = 0; seed < 6; seed++) {
        struct simulation *study = simulation_alloc((struct bo_settings){.parameters = 4, .seed = seed});
        run_pairs(study, 250, false);
        assert_within(check(study).signal, BO_SIGNAL_WEAK, BO_SIGNAL_CLEAR);
        shuffle(study);
        assert_near(check(study).accuracy, 0.5, 0.17);
        alarms += check(study).signal != BO_SIGNAL_NONE;
        simulation_free(study);
    }
    assert_within(alarms, 0, 1);
}

TEST(earnest_sliders_have_a_signal_until_shuffled)
{
    size_t found = 0, alarms = 0;
    for (uint32_t seed = 0; seed < 4; seed++) {
        struct simulation *study = simulation_alloc((struct bo_settings){.parameters = 8, .seed = seed});
        run_sliders(study, 60);
        for (size_t i = 0; i < 200; i++) {
            must(bo_next_slider(study->model, study->rng, &study->task));
            answer_task(study);
        }
        found += check(study).signal >= BO_SIGNAL_WEAK;
        shuffle(study);
        alarms += check(study).signal != BO_SIGNAL_NONE;
        simulation_free(study);
    }
    assert_within(found, 3, 4);
    assert_within(alarms, 0, 1);
}

/* The model follows them somewhere, and places its later sliders there. */
TEST(random_sliders_are_no_signal)
{
    double accuracy = 0;
    for (uint32_t seed = 0; seed < 3; seed++) {
        struct simulation *study = simulation_alloc((struct bo_settings){.parameters = 8, .seed = seed});
        for (size_t w = 0; w < CROWD; w++)
            study->habits[w] = RANDOM;
        run_sliders(study, 60);
        accuracy += check(study).accuracy / 3;
        simulation_free(study);
    }
    assert_near(accuracy, 0.5, 0.06);
}

/* The left design is always the one nearer the start, which the prior prefers too. */
TEST(a_liking_for_one_side_is_no_signal)
{
    for (int percent = 85; percent <= 100; percent += 15) {
        struct simulation *study = simulation_alloc((struct bo_settings){.parameters = 1});
        for (size_t i = 0; i < 300; i++) {
            double points[] = {gsl_ran_flat(study->rng, 0.4, 0.6), gsl_ran_flat(study->rng, 0.8, 1)};
            double value = gsl_ran_bernoulli(study->rng, percent / 100.0) ? 2 : 4;
            must(bo_answers_add(study->answers, &(struct bo_task){BO_PAIR, 2, points, 0, 0}, i % CROWD,
                                value));
        }
        assert_int_equal(check(study).signal, BO_SIGNAL_NONE);
        simulation_free(study);
    }
}

/* Each pair has an arbitrary winner, which the model could only learn by heart. */
TEST(repeated_pairs_are_no_signal)
{
    enum {
        N = 30
    };
    struct simulation *study = simulation_alloc((struct bo_settings){.parameters = N});
    for (size_t pair = 0; pair < 100; pair++) {
        double points[3 * N];
        bo_uniform(study->rng, 2 * (size_t)N, points);
        memcpy(points + 2 * (size_t)N, points, sizeof(double[N]));
        for (size_t i = 0; i < 10; i++)
            must(bo_answers_add(study->answers, &(struct bo_task){BO_PAIR, 2, points + i % 2 * N, 0, 0}, i,
                                i % 2 ? 5 : 1));
    }
    struct bo_check result = check(study);
    assert_within(result.signal, BO_SIGNAL_TOO_FEW, BO_SIGNAL_NONE);
    assert_within(result.high - result.low, 0.15, 1);
    simulation_free(study);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_few_answers_are_too_few),
        cmocka_unit_test(earnest_pairs_have_a_signal_until_shuffled),
        cmocka_unit_test(earnest_sliders_have_a_signal_until_shuffled),
        cmocka_unit_test(random_sliders_are_no_signal),
        cmocka_unit_test(a_liking_for_one_side_is_no_signal),
        cmocka_unit_test(repeated_pairs_are_no_signal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
