#include "microtasks/load.h"

#include "common/limits.h"

/* Keeps a page to a few megabytes, whatever the number of parameters. */
enum {
    PAGE_VALUES = 40000
};

/* The columns of load_answers. */
enum {
    ID,
    WORKER,
    TYPE,
    POINTS,
    START,
    ROUND,
    VALUE,
    ELAPSED,
    TRACE,
    EXCLUDED
};

static struct study *load(PGconn *db, int64_t id, enum load what, GError **error)
{
    bool for_fitting = what == LOAD_FOR_FITTING;
    g_autoptr(PGresult) row = db_fetch(
        db, DB_QUERY("load_study", db_pass_integer(id), db_pass_text(what == LOAD_AIM ? NULL : "crowd")),
        error);
    g_autoptr(Study) study = row ? study_read(row, error) : NULL;
    if (!study)
        return NULL;
    struct db_value scales = db_column(row, 0, "scales");
    bool bad_scales =
        for_fitting && scales.data && bo_model_adopt_scales(study->model, scales.data, scales.size) != BO_OK;
    if ((bad_scales || (study->is_stale && !for_fitting)) &&
        !db_run(db, DB_QUERY("refit_afresh", db_pass_integer(id)), error))
        return NULL;
    if (!study->is_stale || for_fitting)
        return g_steal_pointer(&study);
    error_set(error, ERROR_UNAVAILABLE, "the model is being fitted afresh");
    return NULL;
}

/* An earlier study that has been deleted is left out. */
static bool inherit(PGconn *db, struct study *study, const json_t *start_from, GError **error)
{
    g_autoptr(GPtrArray) models = g_ptr_array_new_with_free_func((GDestroyNotify)bo_model_free);
    for (size_t i = 0; i < json_array_size(start_from); i++) {
        int64_t id = g_ascii_strtoll(json_string_value(json_array_get(start_from, i)), NULL, 10);
        g_autoptr(GError) failure = NULL;
        g_autoptr(Study) past = load(db, id, LOAD_AIM, &failure);
        if (past)
            g_ptr_array_add(models, g_steal_pointer(&past->model));
        else if (failure->code != ERROR_NOT_FOUND)
            return FAIL(error, failure->code, "could not start from study %" G_GINT64_FORMAT ": %s", id,
                        failure->message);
    }
    return models->len == 0 ||
           study_check(bo_model_inherit(study->model, (const Model *const *)models->pdata, models->len),
                       "start from earlier studies", error);
}

/* It is worked out once, and again only if this version can't read what was kept. */
static bool take_inheritance(PGconn *db, int64_t id, struct study *study, GError **error)
{
    g_autoptr(PGresult) row = db_fetch(db, DB_QUERY("load_inheritance", db_pass_integer(id)), error);
    if (!row || PQntuples(row) == 0)
        return row != NULL;
    struct db_value kept = db_column(row, 0, "saved");
    Model *heir = NULL;
    enum bo_status loaded = kept.data ? bo_model_load(kept.data, kept.size, &heir) : BO_EINVAL;
    if (loaded != BO_EINVAL) {
        bo_model_free(study->model);
        study->model = heir;
        if (heir)
            bo_model_seek_alternatives(heir, study->seeking);
        return study_check(loaded, "load the model", error);
    }
    json_auto_t *start_from = db_json(db_column(row, 0, "start_from"));
    struct bo_bytes saved;
    if (!inherit(db, study, start_from, error) ||
        !study_check(bo_model_save(study->model, &saved), "save the model", error))
        return false;
    g_autofree void *bytes = saved.data;
    return db_run(db, DB_QUERY("keep_inheritance", db_pass_integer(id), db_pass_bytes(bytes, saved.size)),
                  error);
}

struct study *load_study(PGconn *db, int64_t id, enum load what, GError **error)
{
    g_autoptr(Study) study = load(db, id, what, error);
    return study && (!study->is_prior || take_inheritance(db, id, study, error)) ? g_steal_pointer(&study)
                                                                                 : NULL;
}

static struct bo_answers *new_answers(const struct study *study, GError **error)
{
    struct bo_answers *answers = bo_answers_alloc(study->parameters.count);
    study_check(answers ? BO_OK : BO_ENOMEM, "load the answers", error);
    return answers;
}

static bool add_page(struct bo_answers *answers, const PGresult *page, size_t n, size_t *workers,
                     GError **error)
{
    double points[BO_MAX_POINTS * BO_MAX_PARAMETERS], trace[2 * LIMIT_TRACE_POINTS];
    for (int row = 0; row < PQntuples(page); row++) {
        const struct bo_task task = {
            .type = task_type_parse(db_field(page, row, TYPE).data),
            .count = db_doubles(db_field(page, row, POINTS), points, G_N_ELEMENTS(points)) / n,
            .points = points,
            .start = db_double(db_field(page, row, START)),
            .round = db_integer(db_field(page, row, ROUND)),
        };
        size_t worker = db_integer(db_field(page, row, WORKER));
        *workers = MAX(*workers, worker);
        if (!study_check(bo_answers_add(answers, &task, worker - 1, db_double(db_field(page, row, VALUE))),
                         "take in an answer", error))
            return false;
        struct db_value elapsed = db_field(page, row, ELAPSED);
        bo_answers_describe(answers, elapsed.data ? db_integer(elapsed) : NAN, trace,
                            db_doubles(db_field(page, row, TRACE), trace, G_N_ELEMENTS(trace)) / 2);
        if (db_integer(db_field(page, row, EXCLUDED)) &&
            !study_check(bo_answers_exclude(answers, worker - 1), "exclude a worker", error))
            return false;
    }
    return true;
}

bool load_further_answers(PGconn *db, int64_t id, const struct study *study, struct reading *reading,
                          GError **error)
{
    size_t n = study->parameters.count;
    if (!reading->answers)
        reading->answers = new_answers(study, error);
    if (!reading->answers)
        return false;
    for (int rows = 1; rows > 0 && (int64_t)bo_answers_count(reading->answers) < study->answers;) {
        g_autoptr(PGresult) page =
            db_fetch(db,
                     DB_QUERY("load_answers", db_pass_integer(id), db_pass_integer(reading->last),
                              db_pass_integer(PAGE_VALUES / n)),
                     error);
        if (!page || !add_page(reading->answers, page, n, &reading->workers, error))
            return false;
        rows = PQntuples(page);
        if (rows > 0)
            reading->last = db_integer(db_field(page, rows - 1, ID));
    }
    return true;
}

struct bo_answers *load_answers(PGconn *db, int64_t id, const struct study *study, size_t *workers,
                                GError **error)
{
    struct reading reading = {0};
    if (!load_further_answers(db, id, study, &reading, error))
        g_clear_pointer(&reading.answers, bo_answers_free);
    *workers = reading.workers;
    return reading.answers;
}

struct bo_answers *load_own_answers(PGconn *db, int64_t id, const struct study *study, GError **error)
{
    size_t workers = 0;
    g_autoptr(PGresult) rows = db_fetch(db, DB_QUERY("load_own_answers", db_pass_integer(id)), error);
    g_autoptr(Answers) answers = rows ? new_answers(study, error) : NULL;
    return answers && add_page(answers, rows, study->parameters.count, &workers, error)
               ? g_steal_pointer(&answers)
               : NULL;
}
