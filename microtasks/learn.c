/* Slow learning, beside the fits: the prior's scales, and how well the model predicts answers held out. */
#include "microtasks/jobs.h"
#include "microtasks/load.h"

/* Fewer say little about scales. It also keeps a study of the usual size free of this job's timing, so that
 * the same seed and answers give the same result. */
enum {
    ANSWERS_FOR_SCALES = 150
};

static const char *const signals[] = {
    [BO_SIGNAL_TOO_FEW] = "too_few",
    [BO_SIGNAL_NONE] = "none",
    [BO_SIGNAL_WEAK] = "weak",
    [BO_SIGNAL_CLEAR] = "clear",
};

static bool learn(struct job *job, GError **error)
{
    size_t workers;
    g_autoptr(Study) study = load_study(job->db, job->target, LOAD_CROWD, error);
    g_autoptr(Answers) answers = study ? load_answers(job->db, job->target, study, &workers, error) : NULL;
    if (!answers)
        return false;
    json_int_t count = bo_answers_count(answers);
    struct bo_check check;
    struct bo_bytes scales = {0};
    if (!study_check(bo_check(study->model, answers, &check), "check the model", error) ||
        (count >= ANSWERS_FOR_SCALES &&
         !study_check(bo_learn_scales(study->model, answers, &scales), "learn the scales", error)))
        return false;
    g_autofree void *bytes = scales.data;
    json_auto_t *held_out = json_pack("{ss sI sf sf sf sI}", "signal", signals[check.signal], "held_out",
                                      (json_int_t)check.held_out, "accuracy", check.accuracy, "low",
                                      check.low, "high", check.high, "answers", count);
    return db_run(job->db,
                  DB_QUERY("publish_learning", db_pass_integer(job->target), db_pass_integer(count),
                           db_pass_bytes(bytes, scales.size), db_pass_json(held_out)),
                  error);
}

bool job_learn(struct job *job, GError **error)
{
    /* Every fit that ended while the last run was under way has queued this one. */
    bool due;
    return db_fetch_flag(job->db, DB_QUERY("learning_is_due", db_pass_integer(job->target)), &due, error) &&
           (!due || learn(job, error));
}
