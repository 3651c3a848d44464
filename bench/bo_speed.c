/* Processor time and memory of the model's operations, on answers from a simulated crowd. Each study runs in
 * a process of its own, so that its peak memory is its own. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bo/numeric.h"
#include "tests/bo/simulation.h"

enum {
    REPEATS = 5,
    PAIR_BATCH = 50,
    SUGGESTIONS = 9
};

struct study {
    size_t parameters, sliders, pairs;
    enum bo_method method;
};

static const struct study STUDIES[] = {
    {2, 10, 0, BO_ADAPTIVE},     {6, 105, 0, BO_ADAPTIVE},    {6, 105, 0, BO_CLASSIC},
    {53, 105, 0, BO_ADAPTIVE},   {200, 105, 0, BO_ADAPTIVE},  {6, 2000, 0, BO_ADAPTIVE},
    {6, 0, 2000, BO_ADAPTIVE},   {20, 0, 2000, BO_ADAPTIVE},  {53, 0, 2000, BO_ADAPTIVE},
    {200, 0, 2000, BO_ADAPTIVE}, {6, 0, 200000, BO_ADAPTIVE}, {53, 0, 200000, BO_ADAPTIVE},
};

static double peak_mb(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss / 1024.0;
}

static void column(double began)
{
    printf(" %9.2f", now_ms() - began);
}

/* Answers as an import brings them: to tasks that the model did not choose in turn. */
static void gather(struct simulation *simulation, const struct study *study)
{
    run_sliders(simulation, study->sliders < 105 ? study->sliders : 105);
    while (bo_answers_count(simulation->answers) < study->sliders) {
        must(bo_next_slider(simulation->model, simulation->rng, &simulation->task));
        answer_task(simulation);
    }
    for (size_t i = 0; i < study->pairs; i++) {
        simulation->task = (struct bo_task){.type = BO_PAIR, .count = 2, .points = simulation->task.points};
        bo_uniform(simulation->rng, 2 * study->parameters, simulation->task.points);
        answer_task(simulation);
    }
}

/* What the engine does as answers come: load, fit, ask and save. Prints the mean time and the saved size. */
static void time_cycles(struct simulation *simulation, const struct study *study)
{
    struct bo_bytes saved;
    double spent = 0;
    must(bo_model_save(simulation->model, &saved));
    for (size_t repeat = 0; repeat < REPEATS; repeat++) {
        bo_model_free(simulation->model);
        double began = now_ms();
        must(bo_model_load(saved.data, saved.size, &simulation->model));
        if (study->pairs)
            ask_pairs(simulation, PAIR_BATCH, false);
        else
            must(bo_next_slider(simulation->model, simulation->rng, &simulation->task));
        if (study->pairs)
            must(bo_model_fit(simulation->model, simulation->answers));
        else
            run_sliders(simulation, 1);
        free(saved.data);
        must(bo_model_save(simulation->model, &saved));
        spent += now_ms() - began;
    }
    printf(" %9.2f %9.0f", spent / REPEATS, saved.size / 1024.0);
    free(saved.data);
}

static void measure(const struct study *study)
{
    struct bo_settings settings = {study->parameters, study->method, .seed = 1};
    struct simulation *simulation = simulation_alloc(settings);
    simulation->habits[0] = RANDOM;
    simulation->habits[1] = IDLE;
    gather(simulation, study);
    printf("%4zu %7zu %-7s %-8s", study->parameters, study->sliders + study->pairs,
           study->pairs ? "pairs" : "sliders", study->method == BO_CLASSIC ? "classic" : "adaptive");

    bo_model_free(simulation->model);
    must(bo_model_alloc(&settings, &simulation->model));
    double began = now_ms();
    must(bo_model_fit(simulation->model, simulation->answers));
    column(began);

    began = now_ms();
    must(bo_check(simulation->model, simulation->answers, &(struct bo_check){0}));
    column(began);

    began = now_ms();
    learn_scales(simulation);
    column(began);

    time_cycles(simulation, study);

    began = now_ms();
    must(study->pairs ? bo_next_pair(simulation->model, false, simulation->rng, &simulation->task)
                      : bo_next_slider(simulation->model, simulation->rng, &simulation->task));
    column(began);

    double designs[SUGGESTIONS * BO_MAX_PARAMETERS];
    began = now_ms();
    must(bo_suggest(simulation->model, NULL, simulation->rng, SUGGESTIONS, designs));
    column(began);

    printf(" %9.1f\n", peak_mb());
    simulation_free(simulation);
}

int main(void)
{
    printf("The model, in ms of processor time. A cycle is a load, two sliders or %d pairs asked, a fit and "
           "a save.\n",
           PAIR_BATCH);
    printf("%4s %7s %-16s %9s %9s %9s %9s %9s %9s %9s %9s\n", "size", "answers", "", "cold fit", "check",
           "learn+fit", "cycle", "saved KB", "one ask", "suggest", "peak MB");
    for (size_t s = 0; s < BO_COUNT(STUDIES); s++) {
        int status = 0;
        fflush(stdout);
        pid_t child = fork();
        if (child == 0) {
            measure(&STUDIES[s]);
            return EXIT_SUCCESS;
        }
        if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0)
            return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
