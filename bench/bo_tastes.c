/* Taste groups, audiences and the owner's taste, on simulated crowds. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "bo/numeric.h"
#include "tests/bo/divided.h"

struct seeds {
    uint32_t first, count;
};

struct survey {
    const char *name;
    enum bo_task_type type;
    size_t answers;
    struct divided_plan plan;
};

static const struct survey SURVEYS[] = {
    {"one taste", BO_PAIR, 2000, DIVIDED(40, {1}, DIVIDED_USUAL)},
    {"one, widely spread", BO_PAIR, 2000, DIVIDED(40, {1}, .individual = 0.12, .careless = 0.15)},
    {"one, shading along a line", BO_PAIR, 2000, DIVIDED(40, {1}, DIVIDED_USUAL, .shading = 0.2)},
    {"one, half not in earnest", BO_PAIR, 2000,
     DIVIDED(40, {1}, .individual = 0.05, .careless = 0.3, .indifferent = 0.2)},
    {"60/40", BO_PAIR, 2000, DIVIDED(40, {0.6, 0.4}, DIVIDED_USUAL)},
    {"85/15", BO_PAIR, 2000, DIVIDED(40, {0.85, 0.15}, DIVIDED_USUAL)},
    {"45/35/20", BO_PAIR, 2000, DIVIDED(40, {0.45, 0.35, 0.2}, DIVIDED_USUAL)},
    {"four equal", BO_PAIR, 2000, DIVIDED(40, {0.25, 0.25, 0.25, 0.25}, DIVIDED_USUAL)},
    {"60/40, 200 workers", BO_PAIR, 2000, DIVIDED(200, {0.6, 0.4}, DIVIDED_USUAL)},
    {"one taste", BO_SLIDER, 400, DIVIDED(30, {1}, DIVIDED_USUAL)},
    {"60/40", BO_SLIDER, 200, DIVIDED(30, {0.6, 0.4}, DIVIDED_USUAL)},
    {"60/40", BO_SLIDER, 400, DIVIDED(30, {0.6, 0.4}, DIVIDED_USUAL)},
    {"45/35/20", BO_SLIDER, 400, DIVIDED(30, {0.45, 0.35, 0.2}, DIVIDED_USUAL)},
};

static void measure_survey(const struct survey *survey, struct seeds seeds)
{
    double right = 0, invented = 0, placed = 0, spent = 0;
    for (uint32_t seed = seeds.first; seed < seeds.first + seeds.count; seed++) {
        struct divided *crowd = divided_alloc(&survey->plan, (struct bo_settings){.seed = seed});
        struct bo_groups groups;
        divided_run(crowd, survey->type, survey->answers);
        spent -= now_ms();
        must(bo_find_groups(crowd->study->model, crowd->study->answers, &groups));
        spent += now_ms();
        right += groups.count == crowd->tastes;
        invented += groups.count > crowd->tastes;
        placed += divided_placed(crowd, &groups);
        bo_groups_clear(&groups);
        divided_free(crowd);
    }
    printf("%-26s %6zu %-7s %8.2f %8.2f %8.2f %8.0f\n", survey->name, survey->answers,
           survey->type == BO_PAIR ? "pairs" : "sliders", right / seeds.count, invented / seeds.count,
           placed / seeds.count, spent / seeds.count);
}

static void measure_groups(struct seeds seeds)
{
    printf("Groups: shares of studies with the right number and with too many, and of earnest workers "
           "placed.\n");
    printf("%-41s %8s %8s %8s %8s\n", "crowd", "right", "invented", "placed", "ms");
    for (size_t s = 0; s < BO_COUNT(SURVEYS); s++)
        measure_survey(&SURVEYS[s], seeds);
}

static const size_t CROWD_SLIDERS = 105;
static const double TARGET[] = {0.2, 0.8};

/* The loss of the worse off of two tastes, beyond the least that it can be, which is midway between their
 * peaks. */
static double unfairness(struct divided *crowd, const double *design)
{
    double middle[BO_MAX_PARAMETERS];
    divided_optimum(crowd, (double[]){0.5, 0.5}, middle);
    return fmax(divided_loss(crowd, crowd->peaks[0], design), divided_loss(crowd, crowd->peaks[1], design)) -
           divided_loss(crowd, crowd->peaks[0], middle);
}

enum aim {
    SAMPLE,
    WEIGHTED,
    ALL,
    AIMS
};

static void measure_audience(double apart, size_t answers, enum aim aim, struct seeds seeds)
{
    static const char *const names[AIMS] = {"the sample", "20/80", "all of them"};
    struct divided_plan plan = DIVIDED(40, {0.75, 0.25}, DIVIDED_USUAL);
    double to_target = 0, to_sample = 0, lost = 0, unfair = 0, spent = 0, peak[BO_MAX_PARAMETERS];
    plan.apart = apart;
    for (uint32_t seed = seeds.first; seed < seeds.first + seeds.count; seed++) {
        struct divided *crowd = divided_alloc(&plan, (struct bo_settings){.seed = seed});
        spent -= now_ms();
        struct bo_model *model = NULL;
        if (aim == SAMPLE)
            divided_sliders(crowd, answers);
        else
            model = divided_aim(crowd, aim == WEIGHTED ? TARGET : NULL, answers);
        spent += now_ms();
        const double *best = bo_model_best(model ? model : crowd->study->model);
        divided_optimum(crowd, plan.shares, peak);
        to_sample += bo_distance(best, peak, plan.parameters);
        divided_optimum(crowd, TARGET, peak);
        to_target += bo_distance(best, peak, plan.parameters);
        lost += divided_loss(crowd, peak, best);
        unfair += unfairness(crowd, best);
        bo_model_free(model);
        divided_free(crowd);
    }
    printf("%5.1f %7zu %-12s %10.2f %10.2f %10.2f %10.2f %10.1f\n", apart, answers, names[aim],
           to_target / seeds.count, to_sample / seeds.count, lost / seeds.count, unfair / seeds.count,
           spent / seeds.count / answers);
}

static void measure_audiences(struct seeds seeds)
{
    printf("Audiences: sliders from a 75/25 sample. Distances from the best design to the optima of a "
           "20/80\n"
           "target and of the sample, goodness lost by the target and needlessly by the worse off, ms an "
           "answer.\n");
    printf("%5s %7s %-12s %10s %10s %10s %10s %10s\n", "apart", "answers", "aim", "to target", "to sample",
           "lost", "worse off", "ms");
    for (enum aim aim = SAMPLE; aim < AIMS; aim++)
        measure_audience(0.6, CROWD_SLIDERS, aim, seeds);
    for (enum aim aim = SAMPLE; aim < AIMS; aim++)
        measure_audience(0.6, 3 * CROWD_SLIDERS, aim, seeds);
    for (enum aim aim = SAMPLE; aim < ALL; aim++)
        measure_audience(0, CROWD_SLIDERS, aim, seeds);
}

enum {
    OWNERS = 4, /* for each crowd */
    OWN_ANSWERS = 10,
    SOURCES = 4
};

/* The crowd, the blend, the same answers alone, and answers to sliders that the crowd had no part in
 * choosing. */
static void measure_owner(struct divided *crowd, double apart, double *distances, double *losses)
{
    static const double blends[SOURCES] = {0, 0.5, 1, 1};
    double peak[BO_MAX_PARAMETERS];
    divided_shift(crowd, crowd->peaks[0], apart, peak);
    struct bo_answers *guided = divided_own(crowd, peak, 0.5, OWN_ANSWERS),
                      *unguided = divided_own(crowd, peak, 1, OWN_ANSWERS);
    for (size_t s = 0; s < SOURCES; s++) {
        struct bo_model *model;
        must(bo_own_taste(crowd->study->model, s < SOURCES - 1 ? guided : unguided, &blends[s], 1, &model));
        distances[s] += bo_distance(bo_model_best(model), peak, crowd->plan.parameters);
        losses[s] += divided_loss(crowd, peak, bo_model_best(model));
        bo_model_free(model);
    }
    bo_answers_free(guided);
    bo_answers_free(unguided);
}

static void measure_own(struct seeds seeds)
{
    static const double apart[] = {0.15, 0.3, 0.45, 0.6};
    const struct divided_plan plan = DIVIDED(40, {1}, DIVIDED_USUAL);
    double distances[BO_COUNT(apart)][SOURCES] = {0}, losses[BO_COUNT(apart)][SOURCES] = {0};
    for (uint32_t seed = seeds.first; seed < seeds.first + seeds.count; seed++) {
        struct divided *crowd = divided_alloc(&plan, (struct bo_settings){.seed = seed});
        divided_sliders(crowd, CROWD_SLIDERS);
        for (size_t a = 0; a < BO_COUNT(apart); a++)
            for (size_t owner = 0; owner < OWNERS; owner++)
                measure_owner(crowd, apart[a], distances[a], losses[a]);
        divided_free(crowd);
    }
    printf("The owner: distance to their optimum and goodness lost, after %zu sliders of the crowd's and %d "
           "own.\n",
           CROWD_SLIDERS, OWN_ANSWERS);
    printf("%5s %12s %12s %12s %12s\n", "apart", "crowd", "blend", "own alone", "unguided");
    for (size_t a = 0; a < BO_COUNT(apart); a++) {
        printf("%5.2f", apart[a]);
        for (size_t s = 0; s < SOURCES; s++)
            printf("  %5.3f %5.2f", distances[a][s] / OWNERS / seeds.count,
                   losses[a][s] / OWNERS / seeds.count);
        printf("\n");
    }
}

static void measure_large(size_t parameters, size_t workers, size_t pairs, uint32_t seed)
{
    struct divided_plan plan = DIVIDED(workers, {0.6, 0.4}, DIVIDED_USUAL);
    plan.parameters = parameters;
    plan.apart *= sqrt(parameters / 6.0);
    struct divided *crowd = divided_alloc(&plan, (struct bo_settings){.seed = seed});
    struct simulation *study = crowd->study;
    divided_import(crowd, pairs);
    learn_scales(study);
    struct bo_groups groups;
    double began = now_ms();
    must(bo_find_groups(study->model, study->answers, &groups));
    double grouped = now_ms();
    bo_model_free(divided_aim(crowd, TARGET, 0));
    printf("%10zu %8zu %8zu %8zu %8.2f %10.0f %12.0f\n", parameters, workers, pairs, groups.count,
           divided_placed(crowd, &groups), grouped - began, now_ms() - grouped);
    bo_groups_clear(&groups);
    divided_free(crowd);
}

static void measure_scale(struct seeds seeds)
{
    printf("Scale: one 60/40 crowd of each size.\n");
    printf("%10s %8s %8s %8s %8s %10s %12s\n", "parameters", "workers", "pairs", "groups", "placed",
           "groups ms", "audience ms");
    measure_large(20, 40, 2000, seeds.first);
    measure_large(6, 40, 200000, seeds.first);
    measure_large(6, 10000, 200000, seeds.first);
}

static const struct {
    const char *name;
    void (*measure)(struct seeds seeds);
} PARTS[] = {
    {"groups", measure_groups},
    {"audiences", measure_audiences},
    {"own", measure_own},
    {"scale", measure_scale},
};

int main(int argc, char **argv)
{
    struct seeds seeds = {argc > 2 ? strtoul(argv[2], NULL, 10) : 0,
                          argc > 3 ? strtoul(argv[3], NULL, 10) : 4};
    bool all = argc < 2 || !strcmp(argv[1], "all"), known = false;
    for (size_t p = 0; seeds.count && p < BO_COUNT(PARTS); p++)
        if (all || !strcmp(argv[1], PARTS[p].name)) {
            PARTS[p].measure(seeds);
            known = true;
        }
    if (!known)
        fprintf(stderr, "usage: %s [groups|audiences|own|scale|all [FIRST_SEED [SEEDS]]]\n", argv[0]);
    return known ? EXIT_SUCCESS : EXIT_FAILURE;
}
