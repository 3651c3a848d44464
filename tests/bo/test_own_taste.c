/* The owner's taste, blended with the crowd's. */
#include "testing.h"

#include "divided.h"

enum {
    N = 6
};

TEST(the_owners_blend_beats_the_crowd_and_their_own_answers)
{
    const struct divided_plan plan = DIVIDED(40, {1}, DIVIDED_USUAL);
    double losses[3] = {0}, peak[N];
    for (uint32_t seed = 0; seed < 8; seed++) {
        struct divided *crowd = divided_alloc(&plan, (struct bo_settings){.seed = seed});
        divided_sliders(crowd, 105);
        for (size_t owner = 0; owner < 4; owner++) {
            divided_shift(crowd, crowd->peaks[0], 0.25, peak);
            struct bo_answers *own = divided_own(crowd, peak, 0.5, 10);
            for (size_t b = 0; b < 3; b++) {
                struct bo_model *model;
                must(bo_own_taste(crowd->study->model, own, &(double){b / 2.0}, 1, &model));
                losses[b] += divided_loss(crowd, peak, bo_model_best(model));
                bo_model_free(model);
            }
            bo_answers_free(own);
        }
        divided_free(crowd);
    }
    assert_within(losses[1] / losses[0], 0, 0.8);
    assert_within(losses[1] / losses[2], 0, 0.97);
}

TEST(the_ends_of_the_owners_blend_heed_one_source_each)
{
    const struct divided_plan plan = DIVIDED(40, {0.75, 0.25}, DIVIDED_USUAL);
    struct divided *crowd = divided_alloc(&plan, (struct bo_settings){.seed = 6});
    divided_import(crowd, 500);
    struct simulation *study = crowd->study;
    struct bo_answers *own = divided_own(crowd, crowd->peaks[1], 0.5, 10);
    struct bo_model *blank, *theirs, *ours, *ours_anyway;
    must(bo_model_alloc(&(struct bo_settings){.parameters = N, .seed = 6}, &blank));
    must(bo_own_taste(study->model, own, &(double){0}, 1, &theirs));
    must(bo_own_taste(study->model, own, &(double){1}, 1, &ours));
    must(bo_own_taste(blank, own, &(double){1}, 1, &ours_anyway));
    for (size_t probe = 0; probe < 10; probe++) {
        double design[N];
        bo_uniform(study->rng, N, design);
        assert_near(divided_shortfall(theirs, design), divided_shortfall(study->model, design), 1e-3);
        assert_near(divided_shortfall(ours, design), divided_shortfall(ours_anyway, design), 1e-2);
    }
    bo_model_free(blank);
    bo_model_free(theirs);
    bo_model_free(ours);
    bo_model_free(ours_anyway);
    bo_answers_free(own);
    divided_free(crowd);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_owners_blend_beats_the_crowd_and_their_own_answers),
        cmocka_unit_test(the_ends_of_the_owners_blend_heed_one_source_each),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
