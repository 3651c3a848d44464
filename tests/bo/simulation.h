/* A study answered by a simulated crowd, for tests and benchmarks. Any failure in here aborts. */
#ifndef TESTS_BO_SIMULATION_H
#define TESTS_BO_SIMULATION_H

#include "bo/bo.h"

enum {
    CROWD = 20
};

enum habit {
    EARNEST,
    RANDOM,
    IDLE
};

/* The hidden goodness is one hill, whose neighbouring parameters interact. */
struct simulation {
    size_t parameters;
    double peak[BO_MAX_PARAMETERS];
    double weight[BO_MAX_PARAMETERS]; /* how much each parameter matters */
    /* If set, it replaces the hill. It is 0 at its peak, and is given snapped designs. */
    double (*landscape)(const struct simulation *simulation, const double *design);
    const void *context;                    /* the landscape's */
    struct bo_axis axes[BO_MAX_PARAMETERS]; /* as the workers see them: at first, the model's */
    double noise;                           /* of every worker; 1 is what the prior expects */
    size_t crowd;                           /* how many of the workers take part */
    enum habit habits[CROWD];
    gsl_rng *rng;
    struct bo_model *model;
    struct bo_answers *answers;
    struct bo_task task; /* the last one asked */
};

void must(enum bo_status status);
void *allocated(void *memory);

/* Processor time, for benchmarks. */
double now_ms(void);

struct simulation *simulation_alloc(struct bo_settings settings);
void simulation_free(struct simulation *simulation);

double hill_goodness(const struct simulation *simulation, const double *design);
double true_goodness(const struct simulation *simulation, const double *design);

/* What a worker with this habit would answer to simulation->task. */
double simulated_value(const struct simulation *simulation, enum habit habit);

/* Have a random worker answer simulation->task. */
void answer_task(struct simulation *simulation);

/* Each asks and answers `count` tasks; the first fits after every one, and the second not at all. */
void run_sliders(struct simulation *simulation, size_t count);
void ask_pairs(struct simulation *simulation, size_t count, bool near_best);

/* Ask pairs, fitting after every 50. */
void run_pairs(struct simulation *simulation, size_t count, bool near_best);

/* Save the model, and go on with what loads. */
void reload_model(struct simulation *simulation);

/* Learn scales, adopt them and fit. */
void learn_scales(struct simulation *simulation);

/* The goodness lost at the model's best design, as a share of that lost at a random one. */
double regret(const struct simulation *simulation);

/* The share of random pairs, within `reach` of the model's best design, that the model ranks rightly. */
double agreement(const struct simulation *simulation, double reach);

#endif
