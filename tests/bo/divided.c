#include "divided.h"

#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics_double.h>

#include "bo/numeric.h"

static const double NOISE_SPREAD = 0.35; /* of its log, between workers */
static const double BLIND = 1e3;         /* the noise of an indifferent worker */
static const size_t FITS = 20;

void divided_shift(struct divided *crowd, const double *from, double distance, double *peak)
{
    size_t n = crowd->plan.parameters;
    do {
        gsl_ran_dir_nd(crowd->study->rng, n, peak);
        for (size_t i = 0; i < n; i++)
            peak[i] = from[i] + distance * peak[i];
    } while (!bo_in_cube(peak, n));
}

static void place_peaks(struct divided *crowd)
{
    const struct divided_plan *plan = &crowd->plan;
    memcpy(crowd->peaks[0], crowd->study->peak, sizeof crowd->peaks[0]);
    for (crowd->tastes = 1; crowd->tastes < BO_MAX_GROUPS && plan->shares[crowd->tastes] > 0;) {
        double *peak = crowd->peaks[crowd->tastes];
        bool clear = true;
        divided_shift(crowd, crowd->peaks[0], plan->apart, peak);
        for (size_t t = 1; t < crowd->tastes; t++)
            clear = clear && bo_distance(peak, crowd->peaks[t], plan->parameters) >= plan->apart;
        crowd->tastes += clear;
    }
}

/* Tastes are dealt in runs of workers, and habits evenly through them. */
static void hire(struct divided *crowd, size_t w)
{
    const struct divided_plan *plan = &crowd->plan;
    struct divided_worker *worker = &crowd->workers[w];
    gsl_rng *rng = crowd->study->rng;
    double place = (w + 0.5) / plan->workers, lot = fmod((w + 1) * (sqrt(5) - 1) / 2, 1);
    size_t taste = 0;
    while (taste + 1 < crowd->tastes && place > plan->shares[taste])
        place -= plan->shares[taste++];
    crowd->taste_of[w] = taste;
    worker->habit = lot < plan->careless / 2 ? RANDOM : lot < plan->careless ? IDLE : EARNEST;
    worker->noise = lot > 1 - plan->indifferent ? BLIND : gsl_ran_lognormal(rng, 0, NOISE_SPREAD);
    worker->peak = allocated(calloc(plan->parameters, sizeof *worker->peak));
    for (size_t i = 0; i < plan->parameters; i++)
        worker->peak[i] = crowd->peaks[taste][i] + gsl_ran_gaussian(rng, plan->individual);
    worker->peak[0] += gsl_ran_gaussian(rng, plan->shading);
}

struct divided *divided_alloc(const struct divided_plan *plan, struct bo_settings settings)
{
    struct divided *crowd = allocated(calloc(1, sizeof *crowd));
    settings.parameters = plan->parameters;
    crowd->plan = *plan;
    crowd->study = simulation_alloc(settings);
    crowd->workers = allocated(calloc(plan->workers, sizeof *crowd->workers));
    crowd->taste_of = allocated(calloc(plan->workers, sizeof *crowd->taste_of));
    place_peaks(crowd);
    for (size_t w = 0; w < plan->workers; w++)
        hire(crowd, w);
    return crowd;
}

void divided_free(struct divided *crowd)
{
    for (size_t w = 0; w < crowd->plan.workers; w++)
        free(crowd->workers[w].peak);
    free(crowd->workers);
    free(crowd->taste_of);
    simulation_free(crowd->study);
    free(crowd);
}

static void take_peak(struct divided *crowd, const double *peak)
{
    memcpy(crowd->study->peak, peak, crowd->plan.parameters * sizeof *peak);
}

static void answer_as(struct divided *crowd, const struct divided_worker *worker, size_t number,
                      struct bo_answers *answers)
{
    take_peak(crowd, worker->peak);
    crowd->study->noise = worker->noise;
    must(bo_answers_add(answers, &crowd->study->task, number, simulated_value(crowd->study, worker->habit)));
}

void divided_answer(struct divided *crowd)
{
    size_t w = gsl_rng_uniform_int(crowd->study->rng, crowd->plan.workers);
    answer_as(crowd, &crowd->workers[w], w, crowd->study->answers);
}

void divided_run(struct divided *crowd, enum bo_task_type type, size_t count)
{
    struct simulation *study = crowd->study;
    for (size_t i = 1; i <= count; i++) {
        must(type == BO_PAIR ? bo_next_pair(study->model, false, study->rng, &study->task)
                             : bo_next_slider(study->model, study->rng, &study->task));
        divided_answer(crowd);
        if (i * FITS % count < FITS)
            must(bo_model_fit(study->model, study->answers));
    }
    if (type == BO_PAIR)
        learn_scales(study);
}

void divided_import(struct divided *crowd, size_t count)
{
    struct simulation *study = crowd->study;
    study->task = (struct bo_task){.type = BO_PAIR, .count = 2, .points = study->task.points};
    for (size_t i = 0; i < count; i++) {
        bo_uniform(study->rng, 2 * study->parameters, study->task.points);
        divided_answer(crowd);
    }
    must(bo_model_fit(study->model, study->answers));
}

static struct bo_model *audience(const struct divided *crowd, const double *weights)
{
    struct bo_model *segments[BO_MAX_GROUPS], *model;
    const struct bo_model *const *fitted = (const struct bo_model *const *)segments;
    must(bo_fit_segments(crowd->study->model, crowd->study->answers, crowd->taste_of, crowd->tastes,
                         segments));
    must(weights ? bo_blend(fitted, weights, crowd->tastes, &model)
                 : bo_compromise(fitted, crowd->tastes, &model));
    for (size_t t = 0; t < crowd->tastes; t++)
        bo_model_free(segments[t]);
    return model;
}

static void slide_once(struct divided *crowd, const struct bo_model *asker)
{
    struct simulation *study = crowd->study;
    must(bo_next_slider(asker, study->rng, &study->task));
    divided_answer(crowd);
    must(bo_model_fit(study->model, study->answers));
}

void divided_sliders(struct divided *crowd, size_t count)
{
    for (size_t i = 0; i < count; i++)
        slide_once(crowd, crowd->study->model);
}

struct bo_model *divided_aim(struct divided *crowd, const double *weights, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct bo_model *model = audience(crowd, weights);
        slide_once(crowd, model);
        bo_model_free(model);
    }
    return audience(crowd, weights);
}

struct bo_answers *divided_own(struct divided *crowd, const double *peak, double blend, size_t count)
{
    struct bo_answers *own = allocated(bo_answers_alloc(crowd->plan.parameters));
    const struct divided_worker owner = {EARNEST, 1, (double *)peak};
    for (size_t i = 0; i < count; i++) {
        struct bo_model *guess;
        must(bo_own_taste(crowd->study->model, own, &blend, 1, &guess));
        must(bo_next_slider(guess, crowd->study->rng, &crowd->study->task));
        bo_model_free(guess);
        answer_as(crowd, &owner, 0, own);
    }
    return own;
}

double divided_loss(struct divided *crowd, const double *peak, const double *design)
{
    take_peak(crowd, peak);
    return -true_goodness(crowd->study, design);
}

double divided_lead(const struct bo_model *model, const double *design, const double *against)
{
    double mean, sd;
    must(bo_model_predict(model, design, 1, against, &mean, &sd));
    return mean;
}

double divided_shortfall(const struct bo_model *model, const double *design)
{
    return divided_lead(model, bo_model_best(model), design);
}

/* The hills have one shape, so their mean peaks at the mean of their peaks. */
void divided_optimum(const struct divided *crowd, const double *weights, double *peak)
{
    for (size_t i = 0; i < crowd->plan.parameters; i++) {
        peak[i] = 0;
        for (size_t t = 0; t < crowd->tastes; t++)
            peak[i] += weights[t] * crowd->peaks[t][i];
    }
}

double divided_placed(const struct divided *crowd, const struct bo_groups *groups)
{
    double counts[BO_MAX_GROUPS][BO_MAX_GROUPS] = {0}, earnest = 0, placed = 0;
    for (size_t w = 0; w < groups->workers; w++) {
        if (crowd->workers[w].habit != EARNEST || crowd->workers[w].noise == BLIND)
            continue;
        earnest++;
        if (groups->group_of[w] >= 0)
            counts[crowd->taste_of[w]][groups->group_of[w]]++;
    }
    for (size_t t = 0; t < crowd->tastes; t++) {
        size_t group = gsl_stats_max_index(counts[t], 1, BO_MAX_GROUPS);
        placed += counts[t][group];
        for (size_t later = t; later < crowd->tastes; later++)
            counts[later][group] = 0;
    }
    return placed / earnest;
}
