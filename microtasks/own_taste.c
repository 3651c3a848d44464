/* The owner's taste, and its blends with the crowd's. */
#include "bo/tastes.h"
#include "microtasks/tastes.h"

enum {
    STEPS = 10 /* from the crowd's taste to the owner's alone */
};

static bool blend(const struct study *study, const Answers *own, json_t *blends, Model **middle,
                  GError **error)
{
    for (int step = 0; step <= STEPS; step++) {
        g_autoptr(Model) model = NULL;
        double share = (double)step / STEPS;
        if (!study_check(bo_own_taste(study->model, own, share, &model), "fit your own taste", error))
            return false;
        json_array_append_new(blends, json_pack("{sf so}", "blend", share, "best",
                                                parameters_design(&study->parameters, bo_model_best(model))));
        if (2 * step == STEPS)
            *middle = g_steal_pointer(&model);
    }
    return true;
}

bool job_mine(struct job *job, GError **error)
{
    g_autoptr(Study) study = load_study(job->db, job->target, LOAD_AIM, error);
    g_autoptr(Answers) own = study ? load_own_answers(job->db, job->target, study, error) : NULL;
    if (!own)
        return false;
    study->fitted = bo_answers_count(own);
    json_auto_t *blends = json_array();
    g_autoptr(Model) middle = NULL;
    return blend(study, own, blends, &middle, error) && tastes_begin(job, "mine", error) &&
           tastes_add(job, study, "mine", "mine", middle, json_pack("{sO}", "blends", blends), error) &&
           db_execute(job->db, "COMMIT", error);
}
