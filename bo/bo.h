/* A Gaussian-process model of goodness, fitted to slider and pair answers, and the choice of the next task.
 *
 * A design is `parameters` doubles in [0, 1]; several designs lie row after row. The library does no I/O and
 * has no globals, so the same seed and calls give the same result. A program that links it calls
 * gsl_set_error_handler_off() once. Every _free accepts NULL. */
#ifndef BO_BO_H
#define BO_BO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <gsl/gsl_rng.h>

enum {
    BO_MAX_PARAMETERS = 200,
    BO_MAX_CHOICES = 32,      /* of one category */
    BO_MAX_ALL_CHOICES = 400, /* of all categories together */
    BO_MAX_CONSTRAINTS = 32,
    BO_MAX_PAST = 20, /* models that one may inherit from */
    BO_MAX_WORKERS = 1 << 24,
    BO_MAX_POINTS = 64,   /* of one slider */
    BO_ROUND_TASKS = 7,   /* a classic round offers this many copies of its slider ... */
    BO_ROUND_ANSWERS = 5, /* ... and closes on the median of this many answers */
};

enum bo_status {
    BO_OK,
    BO_EINVAL,
    BO_ENOMEM,
    BO_ENUMERIC,
};

const char *bo_strerror(enum bo_status status);

enum bo_method {
    BO_ADAPTIVE,
    BO_CLASSIC,
};

enum bo_task_type {
    BO_SLIDER,
    BO_PAIR,
};

struct bo_task {
    enum bo_task_type type;
    size_t count;   /* rows of points: 2 to BO_MAX_POINTS along a slider; a pair's left and right */
    double *points; /* the caller's */
    double start;   /* where a slider's handle begins, 0 to 1 */
    unsigned round; /* of a classic task from bo_next_slider, from 1; otherwise 0 */
};

/* Write the design at position t (0 to 1) of a slider. */
void bo_slider_design(const struct bo_task *slider, size_t parameters, double t, double *design);

/* Answers, in the order in which they came. */
struct bo_answers;

struct bo_answers *bo_answers_alloc(size_t parameters);
void bo_answers_free(struct bo_answers *answers);

/* Copy one answer in. Workers are numbered from 0. A slider's value is 0 to 1; a pair's is 1 (left is
 * definitely better) to 5. Returns BO_EINVAL, adding nothing, for anything out of range. */
enum bo_status bo_answers_add(struct bo_answers *answers, const struct bo_task *task, size_t worker,
                              double value);
size_t bo_answers_count(const struct bo_answers *answers);

/* Say how the latest answer added was given. elapsed_ms is NaN if unknown; trace is `count` rows of
 * (ms, handle position), maybe none. What is missing says nothing about the worker. */
void bo_answers_describe(struct bo_answers *answers, double elapsed_ms, const double *trace, size_t count);

/* Leave all of a worker's answers, earlier and later, out of goodness. They still close their classic rounds,
 * and the worker is still judged. */
enum bo_status bo_answers_exclude(struct bo_answers *answers, size_t worker);

enum bo_kind {
    BO_REAL,
    BO_INTEGER,  /* with two levels, a switch */
    BO_CATEGORY, /* its levels have no order, and it is constant along a slider */
};

/* Level k of a discrete parameter is the bin from k / levels up to (k + 1) / levels, and the designs that the
 * library makes have its centre. Between a slider's points an integer passes between centres: show it
 * snapped. */
struct bo_axis {
    enum bo_kind kind;
    unsigned levels; /* at least 2; unused for a real */
};

struct bo_settings {
    size_t parameters; /* 1 to BO_MAX_PARAMETERS */
    enum bo_method method;
    uint32_t seed;
    const double *start; /* the design on which the prior is centred; NULL for the middle of the cube */
    const struct bo_axis *axes; /* one for each parameter; NULL if all are real */
    /* Each limit is a row of `parameters` coefficients c and a bound b. A snapped design x is allowed if
     * c . x <= b for all of them, to within 1e-11 |c|. None may name a category of more than two levels.
     * Every design that the library makes is allowed. So is every snapped design along a slider, also one
     * that has been cut down to stops joined by straight lines. */
    size_t constraints;
    const double *limits;
};

/* Snap a design, and move it to the nearest allowed one. Returns BO_EINVAL, leaving it alone, for invalid
 * axes or limits, or if they allow fewer than two designs. */
enum bo_status bo_nearest_allowed(const struct bo_settings *settings, double *design);

struct bo_model;

/* Make a model that holds the prior. A start that is given must be allowed. */
enum bo_status bo_model_alloc(const struct bo_settings *settings, struct bo_model **model);
void bo_model_free(struct bo_model *model);

/* Let a model that has not been fitted start from up to BO_MAX_PAST others with the same axes. Each fit then
 * judges from the answers how far each of them applies. The model keeps what it needs, and saves it. */
enum bo_status bo_model_inherit(struct bo_model *model, const struct bo_model *const *past, size_t count);

/* Fit to all the answers, starting from the last fit. On failure the model is left as it was. */
enum bo_status bo_model_fit(struct bo_model *model, const struct bo_answers *answers);

/* The best design so far. The model owns it. */
const double *bo_model_best(const struct bo_model *model);

/* The probability that a worker is in earnest; the prior's for one who has not answered. */
double bo_model_trust(const struct bo_model *model, size_t worker);

enum bo_doubt {
    BO_DOUBT_HASTY = 1,        /* answers faster than anyone can look */
    BO_DOUBT_UNMOVED = 2,      /* leaves the handle where it began */
    BO_DOUBT_ALIKE = 4,        /* always gives the same rating or position */
    BO_DOUBT_INCONSISTENT = 8, /* contradicts their own answers to repeated or mirrored tasks */
    BO_DOUBT_UNLIKE_CROWD = 16,
    /* One of the first four has been shown beyond doubt, and the worker is not trusted. Agreeing with the
     * crowd can clear a worker of this; disagreeing never leads to it. */
    BO_DOUBT_PROVEN = 32,
};

/* The reasons to doubt a worker, as a set of enum bo_doubt. */
unsigned bo_model_doubts(const struct bo_model *model, size_t worker);

/* Posterior mean and standard deviation of the goodness of `count` designs, less that of `against`
 * unless it is NULL. */
enum bo_status bo_model_predict(const struct bo_model *model, const double *designs, size_t count,
                                const double *against, double *mean, double *sd);

/* The share of the crowd expected to prefer a design whose goodness leads another's by mean +- sd. */
double bo_share(double mean, double sd);

/* Bytes from malloc, which the caller frees. */
struct bo_bytes {
    void *data;
    size_t size;
};

/* A saved model holds its settings too. Loading returns BO_EINVAL for bytes that are damaged or in another
 * version's layout; the answers can then be fitted afresh. */
enum bo_status bo_model_save(const struct bo_model *model, struct bo_bytes *saved);
enum bo_status bo_model_load(const void *data, size_t size, struct bo_model **model);

/* Call `emit` for each named array that static/model.js needs to evaluate the model. */
typedef void bo_emit(void *context, const char *name, const double *values, size_t count);
enum bo_status bo_model_export(const struct bo_model *model, bo_emit *emit, void *context);

/* Propose a task. task->points has room for BO_MAX_POINTS designs. Both advance rng, and leave the task
 * alone on failure. A classic model proposes the same slider, with a new start, until its round closes. With
 * discrete parameters, bo_next_slider may give a pair, to compare designs that no slider can join. With
 * `near_best`, a pair is drawn from the neighbourhood of the best design. */
enum bo_status bo_next_slider(const struct bo_model *model, gsl_rng *rng, struct bo_task *task);
enum bo_status bo_next_pair(const struct bo_model *model, bool near_best, gsl_rng *rng, struct bo_task *task);

/* Write `count` good designs that differ from each other, best first. locks[i] holds parameter i at that
 * value, or is NaN to leave it free; locks may be NULL. Advances rng. Returns BO_EINVAL if the
 * limits allow no design with those locks. */
enum bo_status bo_suggest(const struct bo_model *model, const double *locks, gsl_rng *rng, size_t count,
                          double *designs);

/* Slow learning, to run beside the fits: learn the prior's scales from the answers. Later fits of any model
 * with the same settings use them once it has adopted them; adopting the same ones again changes nothing. */
enum bo_status bo_learn_scales(const struct bo_model *model, const struct bo_answers *answers,
                               struct bo_bytes *scales);
enum bo_status bo_model_adopt_scales(struct bo_model *model, const void *data, size_t size);

enum bo_signal {
    BO_SIGNAL_TOO_FEW, /* too few answers to tell */
    BO_SIGNAL_NONE,
    BO_SIGNAL_WEAK,
    BO_SIGNAL_CLEAR,
};

/* How well the model predicts answers that it was not fitted to. Chance is an accuracy of one half. */
struct bo_check {
    enum bo_signal signal;
    size_t held_out;            /* answers scored */
    double accuracy, low, high; /* with its 95% interval */
};

enum bo_status bo_check(const struct bo_model *model, const struct bo_answers *answers,
                        struct bo_check *check);

#endif
