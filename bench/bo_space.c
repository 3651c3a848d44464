/* Discrete parameters and limits, on a simulated crowd. An argument gives the first seed. */
#include <stdio.h>
#include <stdlib.h>

#include "bo/numeric.h"
#include "tests/bo/mixed.h"

enum {
    SEEDS = 150,
    SPACES = 200,
    TASKS_EACH = 50,
    SUGGESTIONS = 4,
};

static const size_t MARKS[] = {21, 35, 70, 105};

static const struct problem {
    const char *name;
    size_t parameters;
    struct bo_axis axes[8];
} PROBLEMS[] = {
    {"3 reals, 1 of 8 choices", 4, {{BO_CATEGORY, 8}}},
    {"2 reals, 1 of 24 choices", 3, {{BO_CATEGORY, 24}}},
    {"4 reals, 4 switches", 8, {{BO_INTEGER, 2}, {BO_INTEGER, 2}, {BO_INTEGER, 2}, {BO_INTEGER, 2}}},
    {"2 reals, 3 integers", 5, {{BO_INTEGER, 3}, {BO_INTEGER, 5}, {BO_INTEGER, 12}}},
    {"3 reals, 4 of all kinds", 7, {{BO_CATEGORY, 6}, {BO_CATEGORY, 4}, {BO_INTEGER, 2}, {BO_INTEGER, 6}}},
};

static void print_regrets(const struct problem *problem, bool rounds, uint32_t first)
{
    double mean[BO_COUNT(MARKS)] = {0};
    for (uint32_t seed = first; seed < first + SEEDS; seed++) {
        struct simulation *study = mixed_alloc(
            (struct bo_settings){problem->parameters, .seed = seed, .axes = problem->axes}, rounds);
        study->habits[0] = study->habits[1] = RANDOM;
        study->habits[2] = IDLE;
        for (size_t m = 0; m < BO_COUNT(MARKS); m++) {
            run_sliders(study, MARKS[m] - bo_answers_count(study->answers));
            mean[m] += regret(study) / SEEDS;
        }
        mixed_free(study);
    }
    for (size_t m = 0; m < BO_COUNT(MARKS); m++)
        printf(" %6.3f", mean[m]);
    printf(rounds ? "\n" : "   |");
}

/* Every fifth task is a pair. The best design and the suggestions are checked too. */
static size_t count_breaches(enum bo_method method, uint32_t seed)
{
    struct limited limited;
    limited_init(&limited, method, seed);
    struct simulation *study = mixed_alloc(limited.settings, false);
    size_t found = 0;
    for (size_t t = 0; t < TASKS_EACH; t++) {
        if (t % 5 == 4)
            ask_pairs(study, 1, t % 2);
        else
            run_sliders(study, 1);
        found += limited_breaches(&limited, &study->task, study->rng);
        found += !limited_allows(&limited, bo_model_best(study->model));
    }
    double designs[SUGGESTIONS * MOST_LIMITED];
    must(bo_suggest(study->model, NULL, study->rng, SUGGESTIONS, designs));
    for (size_t d = 0; d < SUGGESTIONS; d++)
        found += !limited_allows(&limited, designs + d * study->parameters);
    mixed_free(study);
    return found;
}

int main(int count, char **arguments)
{
    uint32_t first = count > 1 ? strtoul(arguments[1], NULL, 10) : 0;
    printf("Regret on mixed problems after 21, 35, 70 and 105 answers (%d seeds): as they are | rounding "
           "reals\n",
           SEEDS);
    for (size_t p = 0; p < BO_COUNT(PROBLEMS); p++) {
        printf("%-26s", PROBLEMS[p].name);
        print_regrets(&PROBLEMS[p], false, first);
        print_regrets(&PROBLEMS[p], true, first);
    }
    size_t breaches = 0;
    for (uint32_t seed = first; seed < first + SPACES; seed++)
        breaches += count_breaches(seed % 2 ? BO_CLASSIC : BO_ADAPTIVE, seed);
    printf("Designs beyond a limit, in %d tasks of both methods in %d random spaces: %zu\n",
           SPACES * TASKS_EACH, SPACES, breaches);
    return breaches ? EXIT_FAILURE : EXIT_SUCCESS;
}
