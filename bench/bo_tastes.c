/* Taste groups, audiences and the owner's taste, on simulated crowds.
 *
 *   bo_tastes [groups|audiences|own|scale|all [FIRST_SEED [SEEDS]]] */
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
    {"one taste", BO_PAIR, 2000, {6, 40, {1}, 0, 0.05, 0.15, 0}},
    {"one, widely spread", BO_PAIR, 2000, {6, 40, {1}, 0, 0.12, 0.15, 0}},
    {"one, half not in earnest", BO_PAIR, 2000, {6, 40, {1}, 0, 0.05, 0.3, 0.2}},
    {"60/40", BO_PAIR, 2000, {6, 40, {0.6, 0.4}, 0.6, 0.05, 0.15, 0}},
    {"85/15", BO_PAIR, 2000, {6, 40, {0.85, 0.15}, 0.6, 0.05, 0.15, 0}},
    {"45/35/20", BO_PAIR, 2000, {6, 40, {0.45, 0.35, 0.2}, 0.6, 0.05, 0.15, 0}},
    {"60/40, 200 workers", BO_PAIR, 2000, {6, 200, {0.6, 0.4}, 0.6, 0.05, 0.15, 0}},
    {"one taste", BO_SLIDER, 200, {6, 30, {1}, 0, 0.05, 0.15, 0}},
    {"60/40", BO_SLIDER, 200, {6, 30, {0.6, 0.4}, 0.6, 0.05, 0.15, 0}},
    {"45/35/20", BO_SLIDER, 300, {6, 30, {0.45, 0.35, 0.2}, 0.6, 0.05, 0.15, 0}},
};

static double now_ms(void)
{
    return 1e3 * clock() / CLOCKS_PER_SEC;
}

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

int main(int argc, char **argv)
{
    struct seeds seeds = {argc > 2 ? strtoul(argv[2], NULL, 10) : 0,
                          argc > 3 ? strtoul(argv[3], NULL, 10) : 3};
    measure_groups(seeds);
}
