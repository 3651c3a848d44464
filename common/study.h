/* A study and its latest model, as the SQL function load_study returns them. */
#ifndef COMMON_STUDY_H
#define COMMON_STUDY_H

#include "bo/advice.h"
#include "common/parameters.h"
#include "db/rows.h"

struct study {
    json_t *parameters_json;
    struct parameters parameters;
    uint32_t seed;
    bool has_rounds, near_best, is_rendered, has_segments, may_stop, seeking;
    bool is_vote;
    double duel[2 * BO_MAX_PARAMETERS]; /* a vote's two designs */
    size_t stops;                       /* of a slider whose designs are rendered one by one; else 0 */
    enum bo_task_type task_type;
    int64_t budget, unspent, answers, fitted, tasks_made, stock_target, in_stock;
    struct bo_model *model; /* the prior until there has been a fit */
    bool is_prior;
    bool is_stale; /* the prior stands in for a saved model that this version can't read */
};

/* Returns NULL on failure. */
struct study *study_read(const PGresult *row, GError **error);
void study_free(struct study *study);
typedef struct study Study;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Study, study_free)

typedef struct bo_model Model;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, bo_model_free)

/* Makes the advice on one model the same whenever it is asked for. */
enum {
    STREAM_ADVICE = 1 << 30
};

/* A generator that follows from a study's seed and `stream`. */
gsl_rng *seeded_rng(uint32_t study_seed, uint64_t stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_rng, gsl_rng_free)

/* bo_next_slider, cut down to the designs that will be rendered where they are rendered one by one. */
bool study_next_slider(const struct study *study, gsl_rng *rng, struct bo_task *task, GError **error);

bool study_outlook(const struct study *study, size_t more, struct bo_outlook *outlook, GError **error);

/* Turn a status of bo/ into an error: "could not ACTION: …". */
bool study_check(enum bo_status status, const char *action, GError **error);

const char *task_type_name(enum bo_task_type type);
enum bo_task_type task_type_parse(const char *name);

#endif
