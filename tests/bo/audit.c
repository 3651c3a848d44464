#include "audit.h"

#include <string.h>

#include "bo/advice.h"
#include "bo/foresight.h"
#include "bo/numeric.h"

static const double POLL_ERROR = 0.002; /* lets an interval that ends just short of 1 hold a unanimous poll */
static const double ON_PEAK = 0.25;     /* a distance, in the parameters in which the two peaks differ */
static const size_t TICKS = 32;

static const double *start_of(const struct simulation *study)
{
    return study->model->posterior->basis.shape.start;
}

static void score(struct bo_interval stated, double truth, struct coverage *coverage)
{
    tally_add(&coverage->covered, truth >= stated.low - POLL_ERROR && truth <= stated.high + POLL_ERROR);
    tally_add(&coverage->width, stated.high - stated.low);
    tally_add(&coverage->bias, stated.share - truth);
}

void audit_best_against_start(struct terrain *terrain, struct coverage *coverage)
{
    const struct simulation *study = terrain->study;
    struct bo_outlook outlook;
    must(bo_outlook(study->model, 0, study->rng, &outlook));
    score((struct bo_interval){outlook.share, outlook.low, outlook.high},
          terrain_share(terrain, bo_model_best(study->model), start_of(study)), coverage);
}

static void compare(struct terrain *terrain, const double *design, const double *rival,
                    struct coverage *coverage)
{
    double mean, sd;
    must(bo_model_predict(terrain->study->model, design, 1, rival, &mean, &sd));
    score(bo_share_interval(terrain->study->model, mean, sd), terrain_share(terrain, design, rival),
          coverage);
}

void audit_predictions(struct terrain *terrain, struct coverage *coverage)
{
    const struct simulation *study = terrain->study;
    const double *best = bo_model_best(study->model);
    double designs[4][BO_MAX_PARAMETERS];
    for (size_t d = 0; d < BO_COUNT(designs); d++)
        bo_uniform(study->rng, study->parameters, designs[d]);
    for (size_t i = 0; i < study->parameters; i++)
        designs[3][i] = bo_clamp(best[i] + (designs[3][i] - 0.5) / 2, 0, 1);
    compare(terrain, designs[0], start_of(study), coverage);
    compare(terrain, designs[1], designs[2], coverage);
    compare(terrain, designs[3], best, coverage);
}

static bool listed(const double *peak, const double *designs, size_t count, size_t n)
{
    for (size_t a = 0; a < count; a++)
        if (bo_distance(designs + a * n, peak, n < TERRAIN_MIRRORED ? n : TERRAIN_MIRRORED) < ON_PEAK)
            return true;
    return false;
}

bool audit_second_peak(struct terrain *terrain)
{
    const struct simulation *study = terrain->study;
    double designs[BO_MAX_ALTERNATIVES * BO_MAX_PARAMETERS], chances[BO_MAX_ALTERNATIVES],
        second[BO_MAX_PARAMETERS];
    size_t count, n = study->parameters;
    must(bo_alternatives(study->model, study->rng, &count, designs, chances));
    if (terrain->plan.shape != TERRAIN_TWINS)
        return count > 1;
    terrain_second_peak(study, second);
    return listed(study->peak, designs, count, n) && listed(second, designs, count, n);
}

void audit_chance(struct terrain *terrain, struct tally *stated, struct tally *right)
{
    const struct simulation *study = terrain->study;
    double designs[BO_MAX_ALTERNATIVES * BO_MAX_PARAMETERS], chances[BO_MAX_ALTERNATIVES], rival = -INFINITY;
    size_t count;
    must(bo_alternatives(study->model, study->rng, &count, designs, chances));
    if (count == 1)
        return;
    for (size_t a = 1; a < count; a++)
        rival = fmax(rival, true_goodness(study, designs + a * study->parameters));
    tally_add(stated, chances[0]);
    tally_add(right, true_goodness(study, designs) > rival);
}

static double true_importance(const struct simulation *study, size_t i)
{
    double design[BO_MAX_PARAMETERS], lost = 0;
    memcpy(design, study->peak, sizeof design);
    for (size_t t = 0; t < TICKS; t++) {
        design[i] = (t + 0.5) / TICKS;
        lost -= true_goodness(study, design);
    }
    return lost;
}

void audit_ranking(const struct terrain *terrain, double apart, struct tally *right)
{
    const struct simulation *study = terrain->study;
    struct bo_relevance each[BO_MAX_PARAMETERS];
    must(bo_explain(study->model, each));
    for (size_t i = 0; i < study->parameters; i++)
        for (size_t j = 0; j < study->parameters; j++)
            if (true_importance(study, i) > apart * true_importance(study, j))
                tally_add(right, each[i].importance > each[j].importance);
}

void audit_few(const struct terrain *terrain, struct tally *right, struct tally *all_right)
{
    size_t n = terrain->study->parameters;
    struct bo_relevance each[BO_MAX_PARAMETERS];
    must(bo_explain(terrain->study->model, each));
    bool flawless = true;
    for (size_t much = 0; much < n; much += TERRAIN_ONE_IN)
        for (size_t little = 0; little < n; little++) {
            if (little % TERRAIN_ONE_IN == 0)
                continue;
            tally_add(right, each[much].importance > each[little].importance);
            flawless &= each[much].importance > each[little].importance;
        }
    tally_add(all_right, flawless);
}

void audit_ranges(struct terrain *terrain, struct tally *shares)
{
    const double *best = bo_model_best(terrain->study->model);
    struct bo_relevance each[BO_MAX_PARAMETERS];
    must(bo_explain(terrain->study->model, each));
    for (size_t end = 0; end < 2 * terrain->study->parameters; end++) {
        double design[BO_MAX_PARAMETERS];
        size_t i = end / 2;
        memcpy(design, best, terrain->study->parameters * sizeof *design);
        design[i] = end % 2 ? each[i].high : each[i].low;
        if (design[i] > 0 && design[i] < 1)
            tally_add(shares, terrain_share(terrain, design, best));
    }
}

/* An outlook costs more than a fit, so it is skipped where it cannot be settled. */
static bool settled(const struct simulation *study)
{
    if (!bo_crowd_proven(study->model))
        return false;
    struct bo_outlook outlook;
    gsl_rng *rng = allocated(bo_rng_alloc(0, 0));
    must(bo_outlook(study->model, 0, rng, &outlook));
    gsl_rng_free(rng);
    return outlook.settled;
}

bool audit_until_settled(struct terrain *terrain, size_t total)
{
    for (size_t count = bo_answers_count(terrain->study->answers); count < total; count++) {
        if (settled(terrain->study))
            return true;
        terrain_optimize(terrain, count + 1);
    }
    return false;
}
