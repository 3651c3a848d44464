/* An audience with a segment that gives no answers. */
#include "testing.h"

#include "bo/advice.h"
#include "bo/tastes.h"
#include "mixed.h"

static struct bo_model *halves(const struct simulation *study, bool both_answer)
{
    int segment_of[CROWD];
    for (int w = 0; w < CROWD; w++)
        segment_of[w] = both_answer && w % 2;
    struct bo_model *segments[2], *blend;
    must(bo_fit_segments(study->model, study->answers, segment_of, 2, segments));
    must(bo_blend((const struct bo_model *const *)segments, (double[]){1, 1}, 2, &blend));
    bo_model_free(segments[0]);
    bo_model_free(segments[1]);
    return blend;
}

TEST(categories_are_still_compared)
{
    const struct bo_axis axes[4] = {{BO_CATEGORY, 6}};
    size_t pairs = 0;
    for (uint32_t seed = 0; seed < 4; seed++) {
        struct simulation *study = mixed_alloc((struct bo_settings){4, .seed = seed, .axes = axes}, false);
        run_sliders(study, 15);
        struct bo_model *blend = halves(study, false);
        for (size_t t = 0; t < 25; t++) {
            must(bo_next_slider(blend, study->rng, &study->task));
            pairs += study->task.type == BO_PAIR;
        }
        bo_model_free(blend);
        mixed_free(study);
    }
    assert_within(pairs, 30, 100);
}

TEST(an_audience_settles_only_once_every_segment_has_answered)
{
    struct simulation *study = simulation_alloc((struct bo_settings){.parameters = 2});
    study->noise = 0.5;
    run_sliders(study, 150);
    for (int both_answer = 0; both_answer <= 1; both_answer++) {
        struct bo_model *blend = halves(study, both_answer);
        struct bo_outlook outlook;
        must(bo_outlook(blend, 0, study->rng, &outlook));
        assert_int_equal(outlook.settled, both_answer);
        bo_model_free(blend);
    }
    simulation_free(study);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(categories_are_still_compared),
        cmocka_unit_test(an_audience_settles_only_once_every_segment_has_answered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
