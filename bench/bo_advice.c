/* How far the advice can be trusted, on simulated crowds and on goodness that is unlike the prior.
 * Usage: bo_advice [FIRST_SEED]. The default seeds are for reporting: tune on others. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bo/advice.h"
#include "bo/numeric.h"
#include "tests/bo/audit.h"

enum {
    BUDGET = 105,
    EARLY = 35,
    PAIRS = 2000,
    REPEATS = 5
};

static const double NOISES[] = {0.5, 1, 1.7};

static uint32_t seed;

/* Three workers of the twenty are careless. */
static struct terrain *usual(enum terrain_shape shape, size_t parameters, double noise)
{
    return terrain_alloc(
        (struct terrain_plan){shape, {.parameters = parameters, .seed = seed++}, noise, 2, 1});
}

static void print_coverage(struct coverage coverage)
{
    printf(" %7.2f %5.2f", tally_mean(coverage.covered), tally_mean(coverage.width));
}

struct claims {
    struct coverage best, any;
    struct tally ranked, ranked_apart, range_ends;
};

static void audit_claims(struct terrain *terrain, struct claims *claims)
{
    audit_best_against_start(terrain, &claims->best);
    audit_predictions(terrain, &claims->any);
    audit_ranking(terrain, 1, &claims->ranked);
    audit_ranking(terrain, 2, &claims->ranked_apart);
    audit_ranges(terrain, &claims->range_ends);
}

static void print_claims(const char *tasks, size_t answers, const struct claims *claims)
{
    printf("%4zu %-8s", answers, tasks);
    print_coverage(claims->best);
    printf(" %+6.2f", tally_mean(claims->best.bias));
    print_coverage(claims->any);
    printf(" %7.2f %9.2f %11.2f\n", tally_mean(claims->ranked), tally_mean(claims->ranked_apart),
           tally_mean(claims->range_ends));
}

/* Every shape, with 2, 3, 6 and 12 parameters and three levels of noise. */
static void measure_claims(const char *tasks, void (*ask)(struct terrain *, size_t), size_t early,
                           size_t late)
{
    static const size_t SIZES[] = {2, 3, 6, 12};
    struct claims claims[2] = {0};
    struct tally expected = {0}, gained = {0};
    for (size_t k = 0; k < 2 * BO_COUNT(SIZES) * BO_COUNT(NOISES) * TERRAIN_SHAPES; k++) {
        struct terrain *terrain =
            usual(k % TERRAIN_SHAPES, SIZES[k % BO_COUNT(SIZES)], NOISES[k % BO_COUNT(NOISES)]);
        const struct simulation *study = terrain->study;
        struct bo_outlook outlook;
        double earlier[BO_MAX_PARAMETERS];
        ask(terrain, early);
        audit_claims(terrain, &claims[0]);
        must(bo_outlook(study->model, late - early, study->rng, &outlook));
        memcpy(earlier, bo_model_best(study->model), study->parameters * sizeof *earlier);
        ask(terrain, late);
        audit_claims(terrain, &claims[1]);
        tally_add(&expected, outlook.gain);
        tally_add(&gained, terrain_share(terrain, bo_model_best(study->model), earlier) - 0.5);
        terrain_free(terrain);
    }
    print_claims(tasks, early, &claims[0]);
    print_claims(tasks, late, &claims[1]);
    printf("%13s gain between the two: %.3f expected, %.3f had\n", "", tally_mean(expected),
           tally_mean(gained));
}

static void measure_few(const char *tasks, void (*ask)(struct terrain *, size_t), size_t answers)
{
    printf("%4zu %-8s", answers, tasks);
    for (size_t parameters = 3; parameters <= 12; parameters *= 2) {
        struct tally right = {0}, all_right = {0};
        for (size_t k = 0; k < 24; k++) {
            struct terrain *terrain = usual(TERRAIN_FEW, parameters, NOISES[k % BO_COUNT(NOISES)]);
            ask(terrain, answers);
            audit_few(terrain, &right, &all_right);
            terrain_free(terrain);
        }
        printf(" %7.2f %5.2f", tally_mean(right), tally_mean(all_right));
    }
    putchar('\n');
}

struct problem {
    const char *name;
    size_t parameters;
    double noise;
    size_t random, idle, studies;
};

static void measure_stop(const struct problem *problem)
{
    struct tally stopped = {0}, used = {0}, at_stop = {0}, at_end = {0};
    for (size_t k = 0; k < problem->studies; k++) {
        struct terrain *terrain =
            terrain_alloc((struct terrain_plan){k % TERRAIN_TWINS,
                                                {.parameters = problem->parameters, .seed = seed++},
                                                problem->noise,
                                                problem->random,
                                                problem->idle});
        tally_add(&stopped, audit_until_settled(terrain, BUDGET));
        tally_add(&used, bo_answers_count(terrain->study->answers));
        tally_add(&at_stop, regret(terrain->study));
        terrain_optimize(terrain, BUDGET);
        tally_add(&at_end, regret(terrain->study));
        terrain_free(terrain);
    }
    printf("%-14s %4zu %5.1f %7zu %7.2f %5.2f %9.3f %9.3f\n", problem->name, problem->parameters,
           problem->noise, problem->studies, tally_mean(stopped), 1 - tally_mean(used) / BUDGET,
           tally_mean(at_stop), tally_mean(at_end));
}

static void measure_peaks(const char *tasks, void (*ask)(struct terrain *, size_t), size_t parameters,
                          size_t answers)
{
    static const size_t EACH = 30;
    struct tally found = {0}, invented = {0}, stated = {0}, right = {0}, lost = {0};
    for (size_t k = 0; k < 2 * EACH; k++) {
        struct terrain *terrain =
            usual(k < EACH ? TERRAIN_TWINS : k / 2 % TERRAIN_TWINS, parameters, NOISES[k % 2]);
        ask(terrain, answers);
        tally_add(k < EACH ? &found : &invented, audit_second_peak(terrain));
        audit_chance(terrain, &stated, &right);
        if (k >= EACH)
            tally_add(&lost, regret(terrain->study));
        terrain_free(terrain);
    }
    printf("%4zu %-8s %4zu %6.2f %9.2f %8.0f %7.1f %5.0f %7.3f\n", answers, tasks, parameters,
           tally_mean(found), tally_mean(invented), stated.count, stated.sum, right.sum, tally_mean(lost));
}

static void measure_speed(size_t parameters)
{
    struct terrain *terrain = usual(TERRAIN_HILL, parameters, 1);
    const struct simulation *study = terrain->study;
    terrain_optimize(terrain, EARLY);
    double designs[BO_MAX_ALTERNATIVES * BO_MAX_PARAMETERS], chances[BO_MAX_ALTERNATIVES], began = now_ms();
    for (size_t r = 0; r < REPEATS; r++)
        must(bo_alternatives(study->model, study->rng, &(size_t){0}, designs, chances));
    printf("%4zu %12.1f", parameters, (now_ms() - began) / REPEATS);
    began = now_ms();
    for (size_t r = 0; r < REPEATS; r++)
        must(bo_outlook(study->model, BUDGET, study->rng, &(struct bo_outlook){0}));
    printf(" %8.1f", (now_ms() - began) / REPEATS);
    struct bo_relevance each[BO_MAX_PARAMETERS];
    began = now_ms();
    for (size_t r = 0; r < REPEATS; r++)
        must(bo_explain(study->model, each));
    printf(" %8.1f\n", (now_ms() - began) / REPEATS);
    terrain_free(terrain);
}

int main(int argc, char **argv)
{
    static const struct problem PROBLEMS[] = {
        {"easy", 2, 0.5, 2, 1, 12},      {"easy", 2, 1, 2, 1, 12},         {"easy", 3, 0.5, 2, 1, 12},
        {"middling", 3, 1, 2, 1, 12},    {"middling", 6, 0.5, 2, 1, 12},   {"hard", 6, 1.7, 2, 1, 8},
        {"hard", 12, 1, 2, 1, 8},        {"70% careless", 3, 1, 7, 7, 12}, {"all random", 2, 1, 20, 0, 20},
        {"all random", 3, 1, 20, 0, 20},
    };
    seed = argc > 1 ? strtoul(argv[1], NULL, 10) : 10000;
    puts("Advice, on a simulated crowd. Each row is 120 studies. How often 90% intervals cover the true "
         "share,\n"
         "how often two parameters are ranked rightly, and the true share at the end of an accepted range "
         "(0.4).");
    puts("               best against start     any two      ranked rightly\n"
         "answers       covered width   bias covered width     all  2x apart  range ends");
    measure_claims("sliders", terrain_optimize, EARLY, BUDGET);
    measure_claims("pairs", terrain_map, PAIRS / 8, PAIRS / 2);

    printf("\nThe automatic stop, with a budget of %d sliders.              regret\n", BUDGET);
    puts("               size noise studies stopped saved at a stop  with all");
    for (size_t p = 0; p < BO_COUNT(PROBLEMS); p++)
        measure_stop(&PROBLEMS[p]);

    puts("\nSecond peaks: found in 30 studies that have one, and invented in 30 that have none.\n"
         "Of the studies with several alternatives: in how many the chances say the first is best, and it "
         "is.\n"
         "Regret is of those with one peak.\n"
         "answers       size  found  invented  several  stated truly  regret");
    measure_peaks("pairs", terrain_map, 2, PAIRS / 4);
    measure_peaks("pairs", terrain_map, 3, PAIRS);
    measure_peaks("pairs", terrain_map, 6, PAIRS);
    for (size_t parameters = 2; parameters <= 4; parameters++) {
        measure_peaks("sliders", terrain_optimize, parameters, BUDGET);
        measure_peaks("seeking", terrain_seek, parameters, BUDGET);
    }
    measure_peaks("sliders", terrain_optimize, 2, 200);
    measure_peaks("seeking", terrain_seek, 6, 210);

    puts("\nA third of the parameters matter much and the rest little, in 24 studies of each size. How often "
         "one\n"
         "of the first is ranked above one of the rest, and in how many studies all of them are.\n"
         "answers        3 parameters  6 parameters 12 parameters");
    measure_few("sliders", terrain_optimize, EARLY);
    measure_few("sliders", terrain_optimize, BUDGET);
    measure_few("pairs", terrain_map, PAIRS / 4);

    puts("\nProcessor time in ms.\nsize alternatives  outlook  explain");
    measure_speed(6);
    measure_speed(100);
    return EXIT_SUCCESS;
}
