/* Fitting a study's model, and stocking the tasks that it proposes. */
#include "db/batch.h"
#include "microtasks/kept.h"
#include "microtasks/tastes.h"

enum {
    FRESH_TASKS = 2,  /* the least that a fit makes, so that stale tasks drain from a quiet study's stock */
    MOST_SLIDERS = 12 /* at a time, so that neither a model nor the first waiting worker is held up */
};

static bool want_pictures(const struct job *job, const struct study *study, GError **error)
{
    double start[BO_MAX_PARAMETERS];
    size_t n = study->parameters.count;
    parameters_start(&study->parameters, start);
    const double *best = study->is_vote  ? study->duel + n
                         : study->fitted ? bo_model_best(study->model)
                                         : start;
    return !study->is_rendered || db_run(job->db,
                                         DB_QUERY("want_pictures", db_pass_integer(job->target),
                                                  db_pass_doubles(start, n), db_pass_doubles(best, n)),
                                         error);
}

static bool next_pair(const struct study *study, gsl_rng *rng, struct bo_task *task, GError **error)
{
    if (!study->is_vote)
        return study_check(bo_next_pair(study->model, study->near_best, rng, task), "choose a task", error);
    size_t n = study->parameters.count, turn = n * gsl_rng_uniform_int(rng, 2);
    *task = (struct bo_task){.type = BO_PAIR, .count = 2, .points = task->points};
    for (size_t i = 0; i < 2 * n; i++)
        task->points[i] = study->duel[(i + turn) % (2 * n)];
    return true;
}

/* Tasks that follow `new_answers` depend only on the seed and the answers, so that a study can be repeated.
 * Others must differ from those before them, and how many those are depends on the order of the jobs. */
static bool propose(const struct study *study, int64_t wanted, bool new_answers, Batch *tasks, GError **error)
{
    uint64_t before = new_answers ? 0 : study->tasks_made;
    g_autoptr(gsl_rng) rng = seeded_rng(study->seed, before << 32 | study->fitted << 1 | new_answers);
    double points[BO_MAX_POINTS * BO_MAX_PARAMETERS];
    bool sliders = study->task_type == BO_SLIDER;
    for (int64_t i = 0; i < wanted && i < study->stock_target && (!sliders || i < MOST_SLIDERS); i++) {
        struct bo_task task = {.points = points};
        if (!(sliders ? study_next_slider : next_pair)(study, rng, &task, error))
            return false;
        batch_add(tasks,
                  json_pack("{ss so* so*}", "type", task_type_name(task.type), "start",
                            task.type == BO_SLIDER ? json_real(task.start) : NULL, "round",
                            task.round ? json_integer(task.round) : NULL),
                  task.points, task.count * study->parameters.count);
    }
    return true;
}

static bool stop_if_settled(const struct job *job, const struct study *study, GError **error)
{
    struct bo_outlook outlook = {0};
    if (study->may_stop && !study_outlook(study, 1, &outlook, error))
        return false;
    return !outlook.settled ||
           db_run(job->db, DB_QUERY("stop_study_early", db_pass_integer(job->target)), error);
}

bool job_fit(struct job *job, GError **error)
{
    size_t workers;
    g_autoptr(Study) study = load_study(job->db, job->target, LOAD_FOR_FITTING, error);
    const Answers *answers = study ? kept_answers(job->db, job->target, study, &workers, error) : NULL;
    if (!answers || bo_answers_count(answers) == 0)
        return answers != NULL;
    if (!study_check(bo_model_fit(study->model, answers), "fit the model", error))
        return false;

    int64_t taken = bo_answers_count(answers) - study->fitted;
    study->fitted = bo_answers_count(answers);
    g_auto(Batch) tasks = batch_new();
    struct bo_bytes saved;
    if (!study_check(bo_model_save(study->model, &saved), "save the model", error))
        return false;
    g_autofree void *bytes = saved.data;
    g_autoptr(GArray) trust = g_array_new(false, false, sizeof(double));
    g_autoptr(GArray) doubts = g_array_new(false, false, sizeof(double));
    for (size_t i = 0; i < workers; i++) {
        g_array_append_vals(trust, &(double){bo_model_trust(study->model, i)}, 1);
        g_array_append_vals(doubts, &(double){bo_model_doubts(study->model, i)}, 1);
    }
    if ((study->has_segments && !audience_follow(job, study, answers, error)) ||
        !want_pictures(job, study, error) ||
        !propose(study, study->has_rounds ? BO_ROUND_TASKS : MAX(taken, FRESH_TASKS), taken > 0, &tasks,
                 error))
        return false;
    json_auto_t *best = parameters_design(&study->parameters, bo_model_best(study->model));
    return db_run(job->db,
                  DB_QUERY("publish_model", db_pass_integer(job->target), db_pass_integer(study->fitted),
                           db_pass_json(best), db_pass_doubles((double *)trust->data, workers),
                           db_pass_doubles((double *)doubts->data, workers), db_pass_bytes(bytes, saved.size),
                           db_pass_text(task_type_name(study->task_type)), BATCH_ARGUMENTS(&tasks)),
                  error) &&
           stop_if_settled(job, study, error);
}

bool job_stock(struct job *job, GError **error)
{
    g_autoptr(Study) study = load_study(job->db, job->target, LOAD_AIM, error);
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
