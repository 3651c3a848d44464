/* Regret against answers for both methods, on a simulated crowd. scripts/plot-quality reads the output: a
 * block for each landscape, whose first line has the landscape's title and the columns' names. */
#include <stdio.h>
#include <stdlib.h>

#include <gsl/gsl_statistics_double.h>

#include "bo/numeric.h"
#include "tests/bo/terrain.h"

enum {
    SEEDS = 20,
    STEP = 2 * BO_ROUND_ANSWERS,
    MARKS = 13 /* from no answers */
};

static const double NOISE = 0.7;

static const struct landscape {
    const char *name;
    enum terrain_shape shape;
    size_t parameters;
} LANDSCAPES[] = {
    {"One hill", TERRAIN_HILL, 3},        {"Two peaks", TERRAIN_TWINS, 4},
    {"A sharp peak", TERRAIN_CREASE, 6},  {"A peak in a plain", TERRAIN_BELL, 6},
    {"Few that matter", TERRAIN_FEW, 12}, {"One hill", TERRAIN_HILL, 30},
};

static void measure(const struct landscape *landscape, enum bo_method method, double regrets[MARKS][SEEDS])
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        struct bo_settings settings = {.parameters = landscape->parameters, .method = method, .seed = seed};
        struct terrain *terrain =
            terrain_alloc((struct terrain_plan){landscape->shape, settings, NOISE, 2, 1});
        for (size_t mark = 0; mark < MARKS; mark++) {
            terrain_optimize(terrain, mark * STEP);
            regrets[mark][seed] = regret(terrain->study);
        }
        terrain_free(terrain);
    }
}

static void print_mean(const double regrets[SEEDS])
{
    printf(" %8.3f %5.3f", gsl_stats_mean(regrets, 1, SEEDS), gsl_stats_sd(regrets, 1, SEEDS) / sqrt(SEEDS));
}

int main(void)
{
    printf("# Regret by answers from a simulated crowd: the mean of %d studies, and its standard error.\n",
           SEEDS);
    for (const struct landscape *landscape = LANDSCAPES; landscape < LANDSCAPES + BO_COUNT(LANDSCAPES);
         landscape++) {
        double adaptive[MARKS][SEEDS], classic[MARKS][SEEDS];
        measure(landscape, BO_ADAPTIVE, adaptive);
        measure(landscape, BO_CLASSIC, classic);
        printf("\"%s, %zu parameters\" adaptive error classic error\n", landscape->name,
               landscape->parameters);
        for (size_t mark = 0; mark < MARKS; mark++) {
            printf("%4zu", mark * STEP);
            print_mean(adaptive[mark]);
            print_mean(classic[mark]);
            putchar('\n');
        }
        puts("\n");
    }
    return EXIT_SUCCESS;
}
