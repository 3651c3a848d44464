/* The owner's taste, and its blends with the crowd's. */
#include "bo/tastes.h"
#include "microtasks/tastes.h"

enum {
    STEPS = 10 /* from the crowd's taste to the owner's alone */
};

typedef struct {
    double shares[STEPS + 1];
    Model *models[STEPS + 1];
} Blends;

static void blends_clear(Blends *blends)
{
    for (int step = 0; step <= STEPS; step++)
        bo_model_free(blends->models[step]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Blends, blends_clear)

static json_t *blends_json(const struct study *study, const Blends *blends)
{
    json_t *list = json_array();
    for (int step = 0; step <= STEPS; step++)
        json_array_append_new(
            list, json_pack("{sf so}", "blend", blends->shares[step], "best",
                            parameters_design(&study->parameters, bo_model_best(blends->models[step]))));
    return json_pack("{so}", "blends", list);
}

bool job_mine(struct job *job, GError **error)
{
    g_autoptr(Study) study = load_study(job->db, job->target, LOAD_AIM, error);
    g_autoptr(Answers) own = study ? load_own_answers(job->db, job->target, study, error) : NULL;
    if (!own)
        return false;
    study->fitted = bo_answers_count(own);
    g_auto(Blends) blends = {0};
    for (int step = 0; step <= STEPS; step++)
        blends.shares[step] = (double)step / STEPS;
    return study_check(bo_own_taste(study->model, own, blends.shares, STEPS + 1, blends.models),
                       "fit your own taste", error) &&
           tastes_begin(job, "mine", error) &&
           tastes_add(job, study, "mine", "mine", blends.models[STEPS / 2], blends_json(study, &blends),
                      error) &&
           db_execute(job->db, "COMMIT", error);
}
