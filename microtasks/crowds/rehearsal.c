/* The simulated crowd. It has no eyes: it favours a hidden design near the designer's start, and each of its
 * workers sees that through some noise. It takes and answers tasks as any worker does. */
#include <math.h>

#include <gsl/gsl_randist.h>

#include "common/json.h"
#include "common/study.h"
#include "microtasks/jobs.h"

enum {
    TURNS = 100,   /* in which the whole budget is used ... */
    TURN_MS = 120, /* ... slowly enough to watch */
    MOST_PER_TURN = 50,
    TICKS = 64,
};

static const double HIDDEN_SPREAD = 0.25; /* of the favoured design around the start, in the unit cube */
static const double PICKINESS = 12;       /* goodness lost per unit of squared distance from it */

struct taste {
    size_t count;
    double favoured[BO_MAX_PARAMETERS];
};

static void hide_design(const json_t *facts, struct taste *taste)
{
    g_autoptr(gsl_rng) rng = seeded_rng(member_integer(facts, "seed"), UINT64_MAX);
    struct parameters parameters;
    parameters_read(json_object_get(facts, "parameters"), &parameters);
    taste->count = parameters.count;
    parameters_start(&parameters, taste->favoured);
    for (size_t i = 0; i < taste->count; i++)
        taste->favoured[i] =
            fmin(fmax(taste->favoured[i] + gsl_ran_flat(rng, -HIDDEN_SPREAD, HIDDEN_SPREAD), 0), 1);
}

static double liking(const struct taste *taste, const double *design)
{
    double distance = 0;
    for (size_t i = 0; i < taste->count; i++)
        distance += pow(design[i] - taste->favoured[i], 2);
    return -PICKINESS * distance;
}

static double slide(const struct taste *taste, const json_t *points, gsl_rng *rng)
{
    double designs[BO_MAX_POINTS * BO_MAX_PARAMETERS], design[BO_MAX_PARAMETERS];
    const struct bo_task slider = {.type = BO_SLIDER, .count = json_array_size(points), .points = designs};
    for (size_t i = 0; i < slider.count; i++)
        json_read_numbers(json_array_get(points, i), designs + i * taste->count);
    double chosen = 0, most = -INFINITY;
    for (int tick = 0; tick <= TICKS; tick++) {
        bo_slider_design(&slider, taste->count, (double)tick / TICKS, design);
        double seen = liking(taste, design) + 0.5 * gsl_ran_gumbel1(rng, 1, 1);
        if (seen > most) {
            most = seen;
            chosen = (double)tick / TICKS;
        }
    }
    return chosen;
}

static double compare(const struct taste *taste, const json_t *pair, gsl_rng *rng)
{
    double left[BO_MAX_PARAMETERS] = {0}, right[BO_MAX_PARAMETERS] = {0};
    json_read_numbers(json_object_get(pair, "left"), left);
    json_read_numbers(json_object_get(pair, "right"), right);
    double seen = (liking(taste, right) - liking(taste, left)) / 2 + gsl_ran_logistic(rng, 1);
    return 3 + copysign((fabs(seen) > 0.5) + (fabs(seen) > 2), seen);
}

static bool answer_once(struct job *job, const struct taste *taste, gsl_rng *rng, GError **error)
{
    g_autoptr(PGresult) sitting =
        db_fetch(job->db, DB_QUERY("simulated_sitting", db_pass_integer(job->target)), error);
    const char *secret = sitting ? db_field(sitting, 0, 0).data : NULL;
    g_autoptr(PGresult) next =
        secret ? db_fetch(job->db, DB_QUERY("next_task", db_pass_text(secret)), error) : NULL;
    if (!next)
        return false;
    json_auto_t *task = db_json(db_field(next, 0, 0));
    const json_t *id = json_object_get(task, "task"), *points = json_object_get(task, "points");
    return !id ||
           db_run(job->db,
                  DB_QUERY("store_answer", db_pass_text(secret), db_pass_integer(json_number_value(id)),
                           db_pass_double(points ? slide(taste, points, rng) : compare(taste, task, rng)),
                           DB_NULL, DB_NULL),
                  error);
}

bool job_rehearse(struct job *job, GError **error)
{
    json_auto_t *facts = NULL;
    if (!db_fetch_json(job->db, DB_QUERY("load_rehearsal", db_pass_integer(job->target)), &facts, error) ||
        !facts)
        return *error == NULL;
    job->again_ms = TURN_MS;
    json_int_t answers = member_integer(facts, "answers");
    if (member_integer(facts, "fitted") < answers)
        return true;
    struct taste taste;
    hide_design(facts, &taste);
    g_autoptr(gsl_rng) rng = seeded_rng(member_integer(facts, "seed"), UINT64_MAX - 1 - answers);
    for (int i = 0; i < CLAMP(member_integer(facts, "budget") / TURNS, 1, MOST_PER_TURN); i++)
        if (!answer_once(job, &taste, rng, error))
            return false;
    return true;
}
