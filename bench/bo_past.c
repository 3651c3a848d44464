/* Learning from five past studies, on a simulated crowd. An argument gives the first seed. */
#include <stdio.h>
#include <stdlib.h>

#include "bo/numeric.h"
#include "tests/bo/mixed.h"

enum {
    PARAMETERS = 6,
    THEMES = 20,
    SEEDS = 3 * THEMES,
    PAST = 5,
    PAST_ANSWERS = 60,
};

/* Studies on one theme have peaks this far from its own in each parameter, as a standard deviation. Themes
 * lie 0.24 from the middle. */
static const double SPREAD = 0.06;

static const size_t MARKS[] = {0, 5, 10, 20, 40, 80};

enum kind {
    ALONE,
    RELATED,
    SOME,
    SCATTERED,
    MISLEADING,
    KINDS
};

static const char *const NAMES[KINDS] = {"none", "related", "two related, three not", "unrelated",
                                         "unrelated, but alike"};

static struct simulation *themed(size_t theme)
{
    return simulation_alloc((struct bo_settings){PARAMETERS, .seed = 1000000 + theme});
}

/* Each theme's past studies serve several new ones, as related or not. */
static void gather(struct bo_model *past[THEMES][PAST], uint32_t first)
{
    for (size_t t = 0; t < THEMES; t++) {
        struct simulation *theme = themed(first + t);
        for (size_t p = 0; p < PAST; p++)
            past[t][p] = past_study(theme, SPREAD, 2000000 + (first + t) * PAST + p, PAST_ANSWERS);
        simulation_free(theme);
    }
}

static void add_regrets(struct bo_model *past[THEMES][PAST], enum kind kind, size_t t, uint32_t first,
                        double *mean)
{
    const struct bo_model *chosen[PAST];
    for (size_t p = 0; p < PAST; p++) {
        size_t away = kind == MISLEADING ? 1 : kind == SCATTERED || (kind == SOME && p >= 2) ? 1 + p : 0;
        chosen[p] = past[(t + away * (1 + t / THEMES)) % THEMES][p];
    }
    struct simulation *theme = themed(first + t % THEMES);
    struct simulation *study = simulation_alloc((struct bo_settings){PARAMETERS, .seed = first + t});
    resemble(study, theme, SPREAD);
    study->habits[0] = study->habits[1] = RANDOM;
    study->habits[2] = IDLE;
    must(bo_model_inherit(study->model, chosen, kind == ALONE ? 0 : PAST));
    for (size_t m = 0; m < BO_COUNT(MARKS); m++) {
        run_sliders(study, MARKS[m] - bo_answers_count(study->answers));
        mean[m] += regret(study) / SEEDS;
    }
    simulation_free(study);
    simulation_free(theme);
}

int main(int count, char **arguments)
{
    uint32_t first = count > 1 ? strtoul(arguments[1], NULL, 10) : 0;
    struct bo_model *past[THEMES][PAST];
    gather(past, first);
    printf("Regret with %d parameters (%d seeds), by past studies and answers\n%-24s", PARAMETERS, SEEDS, "");
    for (size_t m = 0; m < BO_COUNT(MARKS); m++)
        printf(" %6zu", MARKS[m]);
    for (enum kind kind = 0; kind < KINDS; kind++) {
        double mean[BO_COUNT(MARKS)] = {0};
        for (size_t t = 0; t < SEEDS; t++)
            add_regrets(past, kind, t, first, mean);
        printf("\n%-24s", NAMES[kind]);
        for (size_t m = 0; m < BO_COUNT(MARKS); m++)
            printf(" %6.3f", mean[m]);
    }
    printf("\n");
    for (size_t t = 0; t < THEMES; t++)
        for (size_t p = 0; p < PAST; p++)
            bo_model_free(past[t][p]);
    return EXIT_SUCCESS;
}
