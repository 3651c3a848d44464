/* A study and its latest model, as the SQL function load_study returns them. */
#ifndef COMMON_STUDY_H
#define COMMON_STUDY_H

#include "common/parameters.h"
#include "db/rows.h"

struct study {
    json_t *parameters_json;
    struct parameters parameters;
    uint32_t seed;
    bool running, has_rounds, near_best, is_rendered;
    size_t stops; /* of a slider whose designs are rendered one by one; else 0 */
    enum bo_task_type task_type;
    int64_t budget, answers, fitted, tasks_made, stock_target, in_stock;
    struct bo_model *model; /* the prior until there has been a fit */
    bool is_stale;          /* the prior stands in for a saved model that this version can't read */
};

/* Returns NULL on failure. */
struct study *study_read(const PGresult *row, GError **error);
void study_free(struct study *study);
typedef struct study Study;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Study, study_free)

/* A generator that follows from the study's seed and `stream`. */
gsl_rng *study_rng(const struct study *study, uint64_t stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_rng, gsl_rng_free)

/* Turn a status of bo/ into an error: "could not ACTION: …". */
bool study_check(enum bo_status status, const char *action, GError **error);

const char *task_type_name(enum bo_task_type type);
enum bo_task_type task_type_parse(const char *name);

#endif
