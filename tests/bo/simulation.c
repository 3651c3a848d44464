#include "simulation.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <gsl/gsl_errno.h>
#include <gsl/gsl_randist.h>

#include "bo/model.h"
#include "bo/numeric.h"

enum {
    PROBES = 400,
    POSITIONS = 41
};

void must(enum bo_status status)
{
    if (status) {
        fprintf(stderr, "bo: %s\n", bo_strerror(status));
        abort();
    }
}

void *allocated(void *memory)
{
    if (!memory)
        abort();
    return memory;
}

double now_ms(void)
{
    return 1e3 * clock() / CLOCKS_PER_SEC;
}

struct simulation *simulation_alloc(struct bo_settings settings)
{
    gsl_set_error_handler_off();
    struct simulation *simulation = allocated(calloc(1, sizeof *simulation));
    size_t n = simulation->parameters = settings.parameters;
    simulation->noise = 1;
    simulation->crowd = CROWD;
    simulation->rng = allocated(gsl_rng_alloc(gsl_rng_mt19937));
    gsl_rng_set(simulation->rng, settings.seed + 1);
    for (size_t i = 0; i < n; i++) {
        double offset = gsl_ran_flat(simulation->rng, 0.1, 0.35);
        simulation->peak[i] = gsl_rng_uniform_int(simulation->rng, 2) ? 0.5 + offset : 0.5 - offset;
        simulation->weight[i] = gsl_ran_flat(simulation->rng, 5, 20) * fmin(1, 12.0 / n);
    }
    must(bo_model_alloc(&settings, &simulation->model));
    memcpy(simulation->axes, bo_model_space(simulation->model)->axes, sizeof simulation->axes);
    simulation->answers = allocated(bo_answers_alloc(n));
    simulation->task.points = allocated(calloc(BO_MAX_POINTS, sizeof(double[BO_MAX_PARAMETERS])));
    return simulation;
}

void simulation_free(struct simulation *simulation)
{
    gsl_rng_free(simulation->rng);
    bo_model_free(simulation->model);
    bo_answers_free(simulation->answers);
    free(simulation->task.points);
    free(simulation);
}

double hill_goodness(const struct simulation *simulation, const double *design)
{
    double loss = 0, last = 0;
    for (size_t i = 0; i < simulation->parameters; i++) {
        double off = design[i] - simulation->peak[i];
        loss += simulation->weight[i] * bo_square(off + 0.4 * last);
        last = off;
    }
    return -loss;
}

double true_goodness(const struct simulation *simulation, const double *design)
{
    double shown[BO_MAX_PARAMETERS];
    for (size_t i = 0; i < simulation->parameters; i++)
        shown[i] = bo_snapped(simulation->axes[i], design[i]);
    return (simulation->landscape ? simulation->landscape : hill_goodness)(simulation, shown);
}

static double seen_at(const struct simulation *simulation, double t)
{
    double design[BO_MAX_PARAMETERS];
    bo_slider_design(&simulation->task, simulation->parameters, t, design);
    return true_goodness(simulation, design) / simulation->noise;
}

static double slide(const struct simulation *simulation, enum habit habit)
{
    if (habit != EARNEST)
        return habit == IDLE ? simulation->task.start : gsl_rng_uniform(simulation->rng);
    double chosen = 0, highest = -INFINITY;
    for (size_t k = 0; k < POSITIONS; k++) {
        double t = k / (POSITIONS - 1.0);
        double liking = seen_at(simulation, t) + gsl_ran_gumbel1(simulation->rng, 1, 1);
        if (liking > highest) {
            highest = liking;
            chosen = t;
        }
    }
    return chosen;
}

static double rate(const struct simulation *simulation, enum habit habit)
{
    if (habit != EARNEST)
        return habit == IDLE ? 4 : 1 + gsl_rng_uniform_int(simulation->rng, 5);
    double lead =
        0.4 * (seen_at(simulation, 1) - seen_at(simulation, 0)) + gsl_ran_logistic(simulation->rng, 1);
    return 1 + (lead > -2) + (lead > -0.5) + (lead > 0.5) + (lead > 2);
}

double simulated_value(const struct simulation *simulation, enum habit habit)
{
    return (simulation->task.type == BO_SLIDER ? slide : rate)(simulation, habit);
}

void answer_task(struct simulation *simulation)
{
    size_t worker = gsl_rng_uniform_int(simulation->rng, simulation->crowd);
    double value = simulated_value(simulation, simulation->habits[worker]);
    must(bo_answers_add(simulation->answers, &simulation->task, worker, value));
}

void run_sliders(struct simulation *simulation, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        must(bo_next_slider(simulation->model, simulation->rng, &simulation->task));
        answer_task(simulation);
        must(bo_model_fit(simulation->model, simulation->answers));
    }
}

void ask_pairs(struct simulation *simulation, size_t count, bool near_best)
{
    for (size_t i = 0; i < count; i++) {
        must(bo_next_pair(simulation->model, near_best, simulation->rng, &simulation->task));
        answer_task(simulation);
    }
}

void run_pairs(struct simulation *simulation, size_t count, bool near_best)
{
    for (size_t asked = 0; asked < count; asked += 50) {
        ask_pairs(simulation, count - asked < 50 ? count - asked : 50, near_best);
        must(bo_model_fit(simulation->model, simulation->answers));
    }
}

void reload_model(struct simulation *simulation)
{
    struct bo_bytes saved;
    must(bo_model_save(simulation->model, &saved));
    bo_model_free(simulation->model);
    must(bo_model_load(saved.data, saved.size, &simulation->model));
    free(saved.data);
}

void learn_scales(struct simulation *simulation)
{
    struct bo_bytes scales;
    must(bo_learn_scales(simulation->model, simulation->answers, &scales));
    must(bo_model_adopt_scales(simulation->model, scales.data, scales.size));
    must(bo_model_fit(simulation->model, simulation->answers));
    free(scales.data);
}

/* PROBES random designs within `reach` of the best one, from a generator of their own so that measuring
 * changes nothing. */
static double *probes(const struct simulation *simulation, double reach)
{
    size_t n = simulation->parameters;
    const double *best = bo_model_best(simulation->model);
    double *designs = allocated(calloc(PROBES * n, sizeof *designs));
    gsl_rng *rng = allocated(gsl_rng_alloc(gsl_rng_taus2));
    for (size_t d = 0; d < PROBES; d++)
        for (size_t i = 0; i < n; i++)
            designs[d * n + i] = gsl_ran_flat(rng, fmax(best[i] - reach, 0), fmin(best[i] + reach, 1));
    gsl_rng_free(rng);
    return designs;
}

double regret(const struct simulation *simulation)
{
    double *designs = probes(simulation, 1), typical = 0;
    for (size_t d = 0; d < PROBES; d++)
        typical += true_goodness(simulation, designs + d * simulation->parameters) / PROBES;
    free(designs);
    return true_goodness(simulation, bo_model_best(simulation->model)) / typical;
}

double agreement(const struct simulation *simulation, double reach)
{
    double *designs = probes(simulation, reach), mean[PROBES], sd[PROBES], truth[PROBES], agreed = 0;
    must(bo_model_predict(simulation->model, designs, PROBES, NULL, mean, sd));
    for (size_t a = 0; a < PROBES; a++) {
        truth[a] = true_goodness(simulation, designs + a * simulation->parameters);
        for (size_t b = 0; b < a; b++)
            agreed += (mean[a] > mean[b]) == (truth[a] > truth[b]);
    }
    free(designs);
    return agreed / (PROBES * (PROBES - 1) / 2.0);
}
