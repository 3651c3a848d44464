/* The adaptive method gives each answer its own slider: an arc around the best design, toward the peaks of
 * posterior draws. A line through the best design would mostly confirm it, whereas designs
 * around it look equally good to the model, so that the choice among them is all news. Of a few such arcs,
 * the one taken should tell most about where the peak is. No slider changes a category, so pairs
 * compete with them on the same terms. */
#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_randist.h>

#include "acquisition.h"
#include "aims.h"
#include "arc.h"
#include "confine.h"
#include "foresight.h"
#include "numeric.h"
#include "polytope.h"
#include "search.h"

enum {
    VARIANTS = BO_PEAKS + 1, /* the best design with each peak's categories, and then with its own */
    CONTENDERS = BO_PEAKS + VARIANTS,
};

/* With more than MANY parameters, sliders would outbid pairs for most of a study. So this share of the tasks,
 * times the chance that the best design has a wrong level, compares categories whatever a slider is worth. */
static const size_t MANY = 16;
static const double RESERVED = 0.2;

struct workspace {
    const struct bo_model *model;
    struct bo_aims *aims;
    double *contenders; /* the peaks, then the variants */
    double *path;       /* BO_ARC_STEPS + 1 designs */
    double *points;     /* BO_PEAKS sliders */
};

static enum bo_status draw_peak(const struct bo_model *model, gsl_rng *rng, double *peak)
{
    const struct bo_basis *basis = &model->posterior->basis;
    size_t n = basis->shape.parameters;
    double weights[BO_MAX_TERMS], value;
    bo_posterior_draw(model->posterior, rng, 1, weights);
    struct bo_surface surface = {basis, weights};
    struct bo_search search = bo_surface_search(&surface);
    search.tolerance = 1e-2;
    memcpy(peak, model->best, n * sizeof *peak);
    enum bo_status status = bo_climb(&search, peak, &value);
    if (bo_distance(peak, model->best, n) < 1e-3) { /* as is common at a corner */
        struct bo_box box;
        bo_box_init(&box, search.space, NULL, NULL);
        bo_other_design(search.space, &box, model->best, rng, peak);
    }
    return status;
}

/* Return the worthiest slider's points, or NULL if none moves. */
static const double *best_slider(const struct workspace *work, gsl_rng *rng, double *most)
{
    const struct bo_space *space = bo_model_space(work->model);
    const double *peaks = work->contenders, *chosen = NULL;
    size_t n = space->parameters;
    bool testing = bo_test_due(work->model, peaks, BO_PEAKS, rng);
    double turn = gsl_ran_flat(rng, -M_PI, M_PI); /* so that no position on the slider is usually right */
    for (size_t c = 0; c < BO_PEAKS; c++) {
        const double *toward[BO_ARC_HEADINGS];
        for (size_t h = 0; h < BO_ARC_HEADINGS; h++) /* 0, 1, 3 and 7 on: so that arcs share few peaks */
            toward[h] = peaks + (c + (1U << h) - 1) % BO_PEAKS * n;
        bo_arc(space, work->model->best, toward, turn, testing, rng, work->path,
               work->points + c * BO_TICKS * n);
    }
    double worth[BO_PEAKS];
    bo_aims_sliders(work->aims, work->points, worth);
    for (size_t c = 0; c < BO_PEAKS; c++) {
        const double *points = work->points + c * BO_TICKS * n;
        if ((!chosen || worth[c] > *most) && bo_slider_moves(space, BO_TICKS, points)) {
            *most = worth[c];
            chosen = points;
        }
    }
    return chosen;
}

/* Write the contenders that follow the peaks, and return them. */
static const double *add_variants(const struct workspace *work)
{
    const struct bo_space *space = bo_model_space(work->model);
    size_t n = space->parameters;
    double *variants = work->contenders + BO_PEAKS * n;
    for (size_t c = 0; c < VARIANTS; c++) {
        double *design = variants + c * n;
        memcpy(design, work->model->best, n * sizeof *design);
        for (size_t i = 0; c < BO_PEAKS && i < n; i++)
            if (space->axes[i].kind == BO_CATEGORY)
                design[i] = work->contenders[c * n + i];
        if (!bo_within_limits(space, design))
            memcpy(design, work->model->best, n * sizeof *design);
    }
    return variants;
}

/* If a pair is to be asked rather than a slider of this worth, write it and return true. */
static bool pair_wins(const struct workspace *work, double slider_worth, gsl_rng *rng, struct bo_task *task)
{
    size_t n = bo_model_space(work->model)->parameters, pair[2] = {0, CONTENDERS - 1};
    const double *designs = add_variants(work);
    if (n > MANY && bo_distance(designs, work->model->best, n) > 0 && gsl_rng_uniform(rng) < RESERVED) {
        pair[1] = VARIANTS - 1;
        bo_aims_pair(work->aims, designs, VARIANTS, pair);
    } else {
        designs = work->contenders;
        if (bo_aims_pair(work->aims, designs, CONTENDERS, pair) <= slider_worth)
            return false;
    }
    bo_make_pair(designs + pair[0] * n, designs + pair[1] * n, n, rng, task);
    return true;
}

static enum bo_status choose(struct workspace *work, bool may_slide, gsl_rng *rng, struct bo_task *task)
{
    const struct bo_space *space = bo_model_space(work->model);
    size_t n = space->parameters;
    for (size_t c = 0; c < BO_PEAKS; c++) {
        enum bo_status status = draw_peak(work->model, rng, work->contenders + c * n);
        if (status)
            return status;
    }
    if (!(work->aims = bo_aims_alloc(work->model, work->contenders)))
        return BO_ENOMEM;
    double worth = -INFINITY;
    const double *points = may_slide ? best_slider(work, rng, &worth) : NULL;
    bool paired = (!points || bo_needs_pairs(space)) && pair_wins(work, worth, rng, task);
    if (points && !paired) {
        *task = (struct bo_task){BO_SLIDER, BO_TICKS, .points = task->points};
        memcpy(task->points, points, BO_TICKS * n * sizeof *points);
    }
    return BO_OK;
}

enum bo_status bo_adaptive_task(const struct bo_model *model, bool may_slide, gsl_rng *rng,
                                struct bo_task *task)
{
    size_t n = bo_model_space(model)->parameters;
    double *designs = malloc((CONTENDERS + BO_ARC_STEPS + 1 + BO_PEAKS * BO_TICKS) * n * sizeof *designs);
    if (!designs)
        return BO_ENOMEM;
    struct workspace work = {model, .contenders = designs, .path = designs + CONTENDERS * n};
    work.points = work.path + (BO_ARC_STEPS + 1) * n;
    enum bo_status status = choose(&work, may_slide, rng, task);
    bo_aims_free(work.aims);
    free(designs);
    return status;
}
