#include "common/study.h"

#include <sodium.h>

#include "common/error.h"
#include "common/space.h"

bool study_check(enum bo_status status, const char *action, GError **error)
{
    return status == BO_OK || FAIL(error, ERROR_INTERNAL, "could not %s: %s", action, bo_strerror(status));
}

gsl_rng *seeded_rng(uint32_t study_seed, uint64_t stream)
{
    static const unsigned char key[crypto_shorthash_KEYBYTES];
    const uint64_t words[] = {study_seed, stream};
    uint64_t seed;
    crypto_shorthash((unsigned char *)&seed, (const unsigned char *)words, sizeof words, key);
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(rng, seed);
    return rng;
}

bool study_next_slider(const struct study *study, gsl_rng *rng, struct bo_task *task, GError **error)
{
    if (!study_check(bo_next_slider(study->model, rng, task), "choose a task", error))
        return false;
    size_t n = study->parameters.count, stops = study->stops;
    if (!stops || task->type != BO_SLIDER)
        return true;
    double designs[BO_MAX_POINTS * BO_MAX_PARAMETERS];
    for (size_t i = 0; i < stops; i++)
        bo_slider_design(task, n, (double)i / (stops - 1), designs + i * n);
    for (size_t i = 0; i < stops * n; i++) {
        const struct parameter *p = &study->parameters.at[i % n];
        task->points[i] =
            p->type == PARAMETER_REAL ? designs[i] : parameter_to_unit(p, parameter_from_unit(p, designs[i]));
    }
    task->count = stops;
    task->start = round(task->start * (stops - 1)) / (stops - 1);
    return true;
}

bool study_outlook(const struct study *study, size_t more, struct bo_outlook *outlook, GError **error)
{
    g_autoptr(gsl_rng) rng = seeded_rng(study->seed, STREAM_ADVICE);
    return study_check(bo_outlook(study->model, more, rng, outlook), "look ahead", error);
}

const char *task_type_name(enum bo_task_type type)
{
    return type == BO_PAIR ? "pair" : "slider";
}

enum bo_task_type task_type_parse(const char *name)
{
    return g_str_equal(name, "pair") ? BO_PAIR : BO_SLIDER;
}

static bool read_model(struct study *study, const PGresult *row, GError **error)
{
    struct db_value saved = db_column(row, 0, "saved");
    enum bo_status loaded = saved.data ? bo_model_load(saved.data, saved.size, &study->model) : BO_EINVAL;
    if (loaded != BO_EINVAL)
        return study_check(loaded, "load the model", error);
    study->is_prior = true;
    study->is_stale = saved.data != NULL;

    json_auto_t *constraints = db_json(db_column(row, 0, "constraints")),
                *fixed = db_json(db_column(row, 0, "fixed"));
    struct space space;
    enum bo_status status = space_init(&space, &study->parameters, constraints, fixed);
    space.settings.method =
        g_str_equal(db_column(row, 0, "method").data, "classic") ? BO_CLASSIC : BO_ADAPTIVE;
    space.settings.seed = study->seed;
    return study_check(status ? status : bo_model_alloc(&space.settings, &study->model), "make a model",
                       error);
}

struct study *study_read(const PGresult *row, GError **error)
{
    struct study *study = g_new(struct study, 1);
    *study = (struct study){
        .parameters_json = db_json(db_column(row, 0, "parameters")),
        .seed = db_integer(db_column(row, 0, "seed")),
        .has_rounds = db_integer(db_column(row, 0, "has_rounds")),
        .near_best = db_integer(db_column(row, 0, "near_best")),
        .task_type = task_type_parse(db_column(row, 0, "type").data),
        .is_rendered = db_integer(db_column(row, 0, "is_rendered")),
        .has_segments = db_integer(db_column(row, 0, "has_segments")),
        .may_stop = db_integer(db_column(row, 0, "may_stop")),
        .seeking = db_integer(db_column(row, 0, "seeking")),
        .unspent = db_integer(db_column(row, 0, "unspent")),
        .stops = db_integer(db_column(row, 0, "stops")),
        .budget = db_integer(db_column(row, 0, "budget")),
        .answers = db_integer(db_column(row, 0, "answers")),
        .fitted = db_integer(db_column(row, 0, "fitted")),
        .tasks_made = db_integer(db_column(row, 0, "tasks_made")),
        .stock_target = db_integer(db_column(row, 0, "stock_target")),
        .in_stock = db_integer(db_column(row, 0, "in_stock")),
    };
    study->is_vote = db_doubles(db_column(row, 0, "duel"), study->duel, G_N_ELEMENTS(study->duel)) > 0;
    parameters_read(study->parameters_json, &study->parameters);
    if (!read_model(study, row, error))
        g_clear_pointer(&study, study_free);
    else
        bo_model_seek_alternatives(study->model, study->seeking);
    return study;
}

void study_free(struct study *study)
{
    if (!study)
        return;
    bo_model_free(study->model);
    json_decref(study->parameters_json);
    g_free(study);
}
