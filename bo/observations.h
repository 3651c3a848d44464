/* How answers become observations: statements about the goodness of a few designs each. */
#ifndef BO_OBSERVATIONS_H
#define BO_OBSERVATIONS_H

#include "answers.h"

enum {
    BO_TICKS = 17
}; /* the most designs in one observation */

/* A worker who meets a task again brings the same taste, and may remember the answer. */
static const double BO_REPEAT_WEIGHT = 0.5;

enum bo_observation_type {
    BO_RATING, /* of a pair */
    BO_CHOICE, /* among BO_TICKS designs evenly spaced along a slider */
    BO_MEDIAN, /* of a classic round: the second of three designs beats the slider's ends */
};

struct bo_observation {
    enum bo_observation_type type;
    const struct bo_answer *answer; /* for a median, the answer that closed the round */
    double value;
    double weight;    /* 1, or less for a repeat */
    bool excluded;    /* if so it tells of its worker or its round, but not of goodness */
    size_t row, rows; /* its place among the designs of all observations */
};

struct bo_observations {
    const struct bo_answers *answers;
    size_t count, rows;
    size_t excluded; /* how many are */
    struct bo_observation *items;
    /* Usually NULL. Otherwise, for each worker, the log likelihood of every account of their answers but that
     * of answering in earnest by this goodness. It takes the place of the other habits. */
    const double *elsewhere;
};

/* The result borrows the answers; the caller frees its items. */
enum bo_status bo_observe(const struct bo_answers *answers, enum bo_method method,
                          struct bo_observations *observations);

/* Copy the observations of the wanted workers. The caller frees the result's items. */
enum bo_status bo_observations_select(const struct bo_observations *all, const bool *wanted,
                                      struct bo_observations *selected);

/* Write the design in one of an observation's rows. */
void bo_observation_design(const struct bo_observation *observation, size_t parameters, size_t row,
                           double *design);

#endif
