/* Everything at once, as the engine calls it. A failure that follows from the answers would hold a study up
 * for good. */
#include "bo/advice.h"
#include "bo/tastes.h"
#include "mixed.h"
#include "testing.h"

enum {
    STUDIES = 18,
    ANSWERS = 14,
    WORKERS = 4,
    SEGMENTS = 2
};

static struct bo_model *reloaded(struct bo_model *model)
{
    struct bo_bytes saved;
    must(bo_model_save(model, &saved));
    bo_model_free(model);
    must(bo_model_load(saved.data, saved.size, &model));
    free(saved.data);
    return model;
}

static struct bo_model *aimed(const struct bo_model *crowd, const struct bo_answers *answers, bool for_all)
{
    struct bo_model *segments[SEGMENTS], *aim;
    const struct bo_model *const *parts = (const struct bo_model *const *)segments;
    must(bo_fit_segments(crowd, answers, (const int[WORKERS]){0, 1, -1, 0}, SEGMENTS, segments));
    must(for_all ? bo_compromise(parts, SEGMENTS, &aim)
                 : bo_blend(parts, (const double[]){0, 3}, SEGMENTS, &aim));
    for (size_t s = 0; s < SEGMENTS; s++)
        bo_model_free(segments[s]);
    return reloaded(aim);
}

/* Some studies' workers always choose an end, or the same place. */
static double any_value(const struct bo_task *task, uint32_t habit, gsl_rng *rng)
{
    double place = habit == 0 ? gsl_rng_uniform(rng) : habit == 1 ? (double)gsl_rng_uniform_int(rng, 2) : 0;
    return task->type == BO_SLIDER ? place : 1 + round(4 * place);
}

static void check_advice(const struct limited *limited, const struct bo_model *model, gsl_rng *rng)
{
    double designs[BO_MAX_ALTERNATIVES * MOST_LIMITED], chances[BO_MAX_ALTERNATIVES];
    struct bo_relevance each[MOST_LIMITED];
    struct bo_outlook outlook;
    size_t count;
    must(bo_alternatives(model, rng, &count, designs, chances));
    for (size_t i = 0; i < count; i++)
        assert_true(limited_allows(limited, designs + i * limited->settings.parameters));
    must(bo_explain(model, each));
    assert_within(each[0].importance, 0, 1);
    must(bo_outlook(model, 10, rng, &outlook));
    assert_within(outlook.share, outlook.low, outlook.high);
    assert_within(outlook.gain, 0, 0.5);
}

static void run_study(uint32_t seed)
{
    struct limited limited;
    limited_init(&limited, BO_ADAPTIVE, seed);
    gsl_rng *rng = bo_rng_alloc(seed, 0);
    struct bo_answers *answers = bo_answers_alloc(limited.settings.parameters);
    struct bo_model *crowd, *aim, *own;
    must(bo_model_alloc(&limited.settings, &crowd));
    must(bo_model_alloc(&limited.settings, &aim));
    for (size_t count = 1; count <= ANSWERS; count++) {
        double points[BO_MAX_POINTS * MOST_LIMITED];
        struct bo_task task = {.points = points};
        must(bo_next_slider(aim, rng, &task));
        assert_int_equal(limited_breaches(&limited, &task, rng), 0);
        must(bo_answers_add(answers, &task, gsl_rng_uniform_int(rng, WORKERS),
                            any_value(&task, seed % 3, rng)));
        if (count < ANSWERS && gsl_rng_uniform_int(rng, 2))
            continue;
        must(bo_model_fit(crowd, answers));
        crowd = reloaded(crowd);
        bo_model_free(aim);
        aim = aimed(crowd, answers, seed % 2);
        assert_true(limited_allows(&limited, bo_model_best(aim)));
    }
    struct bo_groups groups;
    must(bo_find_groups(crowd, answers, &groups));
    must(bo_own_taste(aim, answers, &(double){0.5}, 1, &own));
    check_advice(&limited, aim, rng);
    check_advice(&limited, own, rng);
    bo_groups_clear(&groups);
    bo_model_free(own);
    bo_model_free(aim);
    bo_model_free(crowd);
    bo_answers_free(answers);
    gsl_rng_free(rng);
}

TEST(no_answers_make_any_part_fail_or_leave_the_limits)
{
    for (uint32_t seed = 0; seed < STUDIES; seed++)
        run_study(seed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_answers_make_any_part_fail_or_leave_the_limits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
