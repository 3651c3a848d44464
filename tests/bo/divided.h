/* A study answered by a simulated crowd of several tastes. Any failure in here aborts. */
#ifndef TESTS_BO_DIVIDED_H
#define TESTS_BO_DIVIDED_H

#include "bo/tastes.h"
#include "simulation.h"

struct divided_plan {
    size_t parameters, workers;
    double shares[BO_MAX_GROUPS]; /* of the workers, by taste; they sum to 1 */
    double apart;                 /* how far each other taste's peak lies from the first's */
    double individual;            /* the standard deviation of a worker's own peak, in each parameter */
    double careless;              /* the share of workers who are random or idle */
    double indifferent;           /* and of those who see no difference between designs */
    double shading; /* the standard deviation of a worker's own peak along the first parameter, besides */
};

/* A plan for six parameters and tastes 0.6 apart: the workers, their shares, and any other fields. */
#define DIVIDED(size, ...)                                                                                   \
    {                                                                                                        \
        .parameters = 6, .workers = size, .apart = 0.6, .shares = __VA_ARGS__                                \
    }
#define DIVIDED_USUAL .individual = 0.05, .careless = 0.15

struct divided_worker {
    enum habit habit;
    double noise;
    double *peak;
};

struct divided {
    struct divided_plan plan;
    struct simulation *study; /* its hill takes the peak of whoever is asked */
    size_t tastes;
    double peaks[BO_MAX_GROUPS][BO_MAX_PARAMETERS];
    struct divided_worker *workers;
    int *taste_of;
};

struct divided *divided_alloc(const struct divided_plan *plan, struct bo_settings settings);
void divided_free(struct divided *crowd);

/* Write a peak that lies `distance` from another, within the cube. */
void divided_shift(struct divided *crowd, const double *from, double distance, double *peak);

/* Have a random worker answer the study's task. */
void divided_answer(struct divided *crowd);

/* Ask and answer `count` tasks, fitting about 20 times on the way, and learning scales from pairs. */
void divided_run(struct divided *crowd, enum bo_task_type type, size_t count);

/* Answer `count` uniformly random pairs, and fit once. */
void divided_import(struct divided *crowd, size_t count);

/* Ask sliders of the crowd's model, fitting after each. */
void divided_sliders(struct divided *crowd, size_t count);

/* Ask sliders of the audience, weighted by taste or else good for all, fitting after each. Returns it. */
struct bo_model *divided_aim(struct divided *crowd, const double *weights, size_t count);

/* The owner's answers to `count` sliders, each asked of this blend of their taste so far. */
struct bo_answers *divided_own(struct divided *crowd, const double *peak, double blend, size_t count);

/* The goodness that someone with this peak loses at a design. */
double divided_loss(struct divided *crowd, const double *peak, const double *design);

/* By a model: how far one design leads another, and how far the best leads one. */
double divided_lead(const struct bo_model *model, const double *design, const double *against);
double divided_shortfall(const struct bo_model *model, const double *design);

/* Write the peak of the weighted mean of the tastes. */
void divided_optimum(const struct divided *crowd, const double *weights, double *peak);

/* The share of workers with a taste who are in its main group, with one group to a taste. */
double divided_placed(const struct divided *crowd, const struct bo_groups *groups);

#endif
