/* Looking for taste groups, beside the fits. */
#include "bo/tastes.h"
#include "microtasks/tastes.h"

typedef struct bo_groups Groups;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Groups, bo_groups_clear)

static bool publish_membership(const struct job *job, const struct study *study, const Groups *groups,
                               int64_t revision, GError **error)
{
    size_t workers = groups->count > 1 ? groups->workers : 0;
    g_autoptr(GArray) room = g_array_sized_new(false, false, sizeof(double), 2 * workers + 1);
    double *group_of = (double *)room->data, *doubts = group_of + workers;
    for (size_t i = 0; i < workers; i++) {
        group_of[i] = groups->group_of[i] + 1;
        doubts[i] = groups->doubts[i];
    }
    return db_run(job->db,
                  DB_QUERY("publish_membership", db_pass_integer(job->target), db_pass_integer(revision),
                           db_pass_integer(study->fitted), db_pass_doubles(group_of, workers),
                           db_pass_doubles(groups->trust, workers), db_pass_doubles(doubts, workers)),
                  error);
}

static bool publish(const struct job *job, const struct study *study, const Groups *groups, int64_t revision,
                    GError **error)
{
    g_autoptr(Model) compromise = NULL;
    if ((groups->count > 1 &&
         !study_check(bo_compromise((const Model *const *)groups->models, groups->count, &compromise),
                      "find a compromise", error)) ||
        !tastes_begin(job, "groups", error))
        return false;
    for (size_t i = 0; i < groups->count; i++) {
        g_autofree char *key = g_strdup_printf("group-%zu", i + 1);
        if (!tastes_add(job, study, "groups", key, compromise ? groups->models[i] : study->model,
                        json_pack("{sf}", "share", groups->shares[i]), error))
            return false;
    }
    return (!compromise ||
            tastes_add(job, study, "groups", "compromise", compromise, json_object(), error)) &&
           publish_membership(job, study, groups, revision, error) && db_execute(job->db, "COMMIT", error);
}

bool job_groups(struct job *job, GError **error)
{
    g_autoptr(PGresult) due =
        db_fetch(job->db, DB_QUERY("ungrouped_revision", db_pass_integer(job->target)), error);
    if (!due || !db_field(due, 0, 0).data)
        return due != NULL;
    size_t workers;
    g_autoptr(Study) study = load_study(job->db, job->target, LOAD_CROWD, error);
    g_autoptr(Answers) answers = study ? load_answers(job->db, job->target, study, &workers, error) : NULL;
    g_auto(Groups) groups = {0};
    if (!answers || ((int64_t)bo_answers_count(answers) != study->fitted &&
                     !study_check(bo_model_fit(study->model, answers), "fit the model", error)))
        return false;
    study->fitted = bo_answers_count(answers);
    return study_check(bo_find_groups(study->model, answers, &groups), "look for taste groups", error) &&
           publish(job, study, &groups, db_integer(db_field(due, 0, 0)), error);
}
