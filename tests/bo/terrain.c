#include "terrain.h"

#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_randist.h>

#include "bo/advice.h"
#include "bo/numeric.h"

static const double NOISE_SPREAD = 0.35; /* of the logarithm, among workers */
static const double TASTE_SPREAD = 0.04; /* of a worker's own peak, in each parameter */
static const double SECOND_PEAK_LOSS = 0.4;
static const size_t PAIR_BATCH = 125;
static const size_t POLL = 2500;

static double bell_around(const struct simulation *study, const double *peak, const double *design)
{
    double depth = 4 + 0.5 * fmin(study->parameters, 12), loss = 0;
    for (size_t i = 0; i < study->parameters; i++)
        loss += 2 * study->weight[i] * bo_square(design[i] - peak[i]);
    return depth * expm1(-loss / depth);
}

static double bell(const struct simulation *study, const double *design)
{
    return bell_around(study, study->peak, design);
}

static double crease(const struct simulation *study, const double *design)
{
    double loss = 0;
    for (size_t i = 0; i < study->parameters; i++) {
        double off = design[i] - study->peak[i];
        loss += study->weight[i] * fmax(0.5 * off, -0.3 * off);
    }
    return -loss;
}

void terrain_second_peak(const struct simulation *study, double *design)
{
    for (size_t i = 0; i < study->parameters; i++)
        design[i] = i < TERRAIN_MIRRORED ? 1 - study->peak[i] : study->peak[i];
}

static double twins(const struct simulation *study, const double *design)
{
    double second[BO_MAX_PARAMETERS];
    terrain_second_peak(study, second);
    return fmax(bell(study, design), bell_around(study, second, design) - SECOND_PEAK_LOSS);
}

double terrain_three_hills(const struct simulation *study, const double *design)
{
    double highest = hill_goodness(study, design), moved[BO_MAX_PARAMETERS];
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < study->parameters; i++)
            moved[i] = i % 2 == side ? 1 - design[i] : design[i];
        highest = fmax(highest, hill_goodness(study, moved) - SECOND_PEAK_LOSS * (side + 1));
    }
    return highest;
}

static void give_shape(struct simulation *study, enum terrain_shape shape)
{
    static double (*const LANDSCAPES[TERRAIN_SHAPES])(const struct simulation *, const double *) = {
        [TERRAIN_BELL] = bell, [TERRAIN_CREASE] = crease, [TERRAIN_TWINS] = twins};
    study->landscape = LANDSCAPES[shape];
    for (size_t i = 0; shape == TERRAIN_FEW && i < study->parameters; i++)
        study->weight[i] *= i % TERRAIN_ONE_IN ? 0.15 : 2.5;
    for (size_t i = 0; shape == TERRAIN_TWINS && i < study->parameters && i < TERRAIN_MIRRORED; i++) {
        study->peak[i] = 0.5 + copysign(gsl_ran_flat(study->rng, 0.22, 0.32), study->peak[i] - 0.5);
        study->weight[i] = gsl_ran_flat(study->rng, 10, 20);
    }
}

struct terrain *terrain_alloc(struct terrain_plan plan)
{
    struct terrain *terrain = allocated(calloc(1, sizeof *terrain));
    terrain->plan = plan;
    struct simulation *study = terrain->study = simulation_alloc(plan.settings);
    give_shape(study, plan.shape);
    for (size_t w = 0; w < CROWD; w++) {
        study->habits[w] = w < plan.random ? RANDOM : w < plan.random + plan.idle ? IDLE : EARNEST;
        terrain->noise[w] = plan.noise * gsl_ran_lognormal(study->rng, 0, NOISE_SPREAD);
        for (size_t i = 0; i < study->parameters; i++)
            terrain->peak[w][i] = study->peak[i] + gsl_ran_gaussian(study->rng, TASTE_SPREAD);
    }
    return terrain;
}

void terrain_free(struct terrain *terrain)
{
    simulation_free(terrain->study);
    free(terrain);
}

/* The study as one worker sees it. It shares the study's generator and task. */
static struct simulation view_of(const struct terrain *terrain, size_t worker)
{
    struct simulation view = *terrain->study;
    view.noise = terrain->noise[worker];
    memcpy(view.peak, terrain->peak[worker], sizeof view.peak);
    return view;
}

static void answer(struct terrain *terrain)
{
    struct simulation *study = terrain->study;
    size_t worker = gsl_rng_uniform_int(study->rng, CROWD);
    struct simulation view = view_of(terrain, worker);
    must(bo_answers_add(study->answers, &study->task, worker, simulated_value(&view, study->habits[worker])));
}

void terrain_optimize(struct terrain *terrain, size_t total)
{
    struct simulation *study = terrain->study;
    while (bo_answers_count(study->answers) < total) {
        must(bo_next_slider(study->model, study->rng, &study->task));
        answer(terrain);
        must(bo_model_fit(study->model, study->answers));
    }
}

void terrain_seek(struct terrain *terrain, size_t total)
{
    bo_model_seek_alternatives(terrain->study->model, true);
    terrain_optimize(terrain, total);
}

void terrain_map(struct terrain *terrain, size_t total)
{
    struct simulation *study = terrain->study;
    for (size_t count = bo_answers_count(study->answers) + 1; count <= total; count++) {
        must(bo_next_pair(study->model, false, study->rng, &study->task));
        answer(terrain);
        if (count % PAIR_BATCH == 0 || count == total)
            must(bo_model_fit(study->model, study->answers));
    }
    learn_scales(study);
}

double terrain_share(struct terrain *terrain, const double *design, const double *rival)
{
    size_t n = terrain->study->parameters, careless = terrain->plan.random + terrain->plan.idle;
    size_t earnest = CROWD - careless, each = POLL / earnest;
    double pair[2 * BO_MAX_PARAMETERS], votes = 0;
    memcpy(pair, rival, n * sizeof *pair);
    memcpy(pair + n, design, n * sizeof *pair);
    for (size_t w = careless; w < CROWD; w++) {
        struct simulation view = view_of(terrain, w);
        view.task = (struct bo_task){.type = BO_PAIR, .count = 2, .points = pair};
        for (size_t v = 0; v < each; v++)
            votes += bo_clamp((simulated_value(&view, EARNEST) - 2) / 2, 0, 1); /* a tie is a 3 */
    }
    return votes / (double)(each * earnest);
}
