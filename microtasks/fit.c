/* Fitting a study's model, and stocking the tasks that it proposes. */
#include "db/batch.h"
#include "microtasks/jobs.h"
#include "microtasks/load.h"

enum {
    FRESH_TASKS = 2,  /* the least that a fit makes, so that stale tasks drain from a quiet study's stock */
    MOST_SLIDERS = 12 /* at a time, so that neither a model nor the first waiting worker is held up */
};

/* Cut a slider down to the designs that will be rendered, in `room`. */
static void reduce_to_stops(struct bo_task *slider, size_t parameters, size_t stops, double *room)
{
    for (size_t i = 0; i < stops; i++)
        bo_slider_design(slider, parameters, (double)i / (stops - 1), room + i * parameters);
    slider->points = room;
    slider->count = stops;
    slider->start = round(slider->start * (stops - 1)) / (stops - 1);
}

static bool want_pictures(const struct job *job, const struct study *study, GError **error)
{
    double start[BO_MAX_PARAMETERS];
    size_t n = study->parameters.count;
    parameters_start(&study->parameters, start);
    return !study->is_rendered ||
           db_run(job->db,
                  DB_QUERY("want_pictures", db_pass_integer(job->target), db_pass_doubles(start, n),
                           db_pass_doubles(study->fitted ? bo_model_best(study->model) : start, n)),
                  error);
}

/* The tasks follow from the seed, the answers and how many tasks came before, and differ between the two
 * jobs. */
static bool propose(const struct study *study, int64_t wanted, bool after_fit, Batch *tasks, GError **error)
{
    g_autoptr(gsl_rng) rng =
        study_rng(study, (uint64_t)study->tasks_made << 32 | study->fitted << 1 | after_fit);
    double points[BO_MAX_POINTS * BO_MAX_PARAMETERS], stops[G_N_ELEMENTS(points)];
    bool sliders = study->task_type == BO_SLIDER;
    for (int64_t i = 0; i < wanted && i < study->stock_target && (!sliders || i < MOST_SLIDERS); i++) {
        struct bo_task task = {.points = points};
        if (!study_check(sliders ? bo_next_slider(study->model, rng, &task)
                                 : bo_next_pair(study->model, study->near_best, rng, &task),
                         "choose a task", error))
            return false;
        if (sliders && study->stops)
            reduce_to_stops(&task, study->parameters.count, study->stops, stops);
        batch_add(tasks,
                  json_pack("{so* so*}", "start", sliders ? json_real(task.start) : NULL, "round",
                            task.round ? json_integer(task.round) : NULL),
                  task.points, task.count * study->parameters.count);
    }
    return true;
}

bool job_fit(struct job *job, GError **error)
{
    size_t workers;
    g_autoptr(Study) study = load_study(job->db, job->target, true, error);
    g_autoptr(Answers) answers = study ? load_answers(job->db, job->target, study, &workers, error) : NULL;
    if (!answers || bo_answers_count(answers) == 0)
        return answers != NULL;
    if (!study_check(bo_model_fit(study->model, answers), "fit the model", error))
        return false;

    int64_t taken = bo_answers_count(answers) - study->fitted;
    study->fitted = bo_answers_count(answers);
    g_auto(Batch) tasks = batch_new();
    struct bo_bytes saved;
    if (!want_pictures(job, study, error) ||
        !propose(study, study->has_rounds ? BO_ROUND_TASKS : MAX(taken, FRESH_TASKS), true, &tasks, error) ||
        !study_check(bo_model_save(study->model, &saved), "save the model", error))
        return false;
    g_autofree void *bytes = saved.data;
    g_autoptr(GArray) trust = g_array_new(false, false, sizeof(double));
    g_autoptr(GArray) doubts = g_array_new(false, false, sizeof(double));
    for (size_t i = 0; i < workers; i++) {
        g_array_append_vals(trust, &(double){bo_model_trust(study->model, i)}, 1);
        g_array_append_vals(doubts, &(double){bo_model_doubts(study->model, i)}, 1);
    }
    json_auto_t *best = parameters_design(&study->parameters, bo_model_best(study->model));
    return db_run(job->db,
                  DB_QUERY("publish_model", db_pass_integer(job->target), db_pass_integer(study->fitted),
                           db_pass_json(best), db_pass_doubles((double *)trust->data, workers),
                           db_pass_doubles((double *)doubts->data, workers), db_pass_bytes(bytes, saved.size),
                           db_pass_text(task_type_name(study->task_type)), BATCH_ARGUMENTS(&tasks)),
                  error);
}

bool job_stock(struct job *job, GError **error)
{
    g_autoptr(Study) study = load_study(job->db, job->target, false, error);
    if (!study || !want_pictures(job, study, error))
        return false;
    if (study->in_stock >= study->stock_target)
        return true;
    g_auto(Batch) tasks = batch_new();
    return propose(study, study->stock_target - study->in_stock, false, &tasks, error) &&
           db_run(job->db,
                  DB_QUERY("add_tasks", db_pass_integer(job->target), db_pass_integer(study->fitted),
                           db_pass_text(task_type_name(study->task_type)), BATCH_ARGUMENTS(&tasks)),
                  error);
}
