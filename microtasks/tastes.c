#include "microtasks/tastes.h"

bool tastes_begin(const struct job *job, const char *family, GError **error)
{
    return db_execute(job->db, "BEGIN", error) &&
           db_run(job->db, DB_QUERY("clear_tastes", db_pass_integer(job->target), db_pass_text(family)),
                  error);
}

bool tastes_add(const struct job *job, const struct study *study, const char *family, const char *key,
                const struct bo_model *model, json_t *facts, GError **error)
{
    json_auto_t *shown = facts;
    json_object_set_new(shown, "best", parameters_design(&study->parameters, bo_model_best(model)));
    struct bo_bytes saved = {0};
    if (model != study->model && !study_check(bo_model_save(model, &saved), "save a taste", error))
        return false;
    g_autofree void *bytes = saved.data;
    return db_run(job->db,
                  DB_QUERY("add_taste", db_pass_integer(job->target), db_pass_text(family), db_pass_text(key),
                           db_pass_integer(study->fitted), db_pass_json(shown),
                           db_pass_bytes(bytes, saved.size)),
                  error);
}
