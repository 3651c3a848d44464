/* Alternatives: the other peaks of goodness that are nearly as high as the best design, and that a valley or
 * a category or switch sets apart. */
#include <string.h>

#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics_double.h>

#include "advice.h"
#include "intervals.h"
#include "link.h"
#include "model.h"
#include "numeric.h"
#include "search.h"

enum {
    CLIMBS = 24, /* from random designs */
    SWAPS = 8,   /* climbs from the best design with one category or switch changed */
    CROSSING = 7 /* designs looked at between two peaks */
};

static const size_t PROBES = 4; /* a climb begins at the highest of these */
static const size_t DRAWS = 400;

/* A good design may well, to within a standard deviation, win this share of the crowd against the best. It
 * also loses at most this share of what a random design does, which leaves out the bumps on a plain of bad
 * designs. */
static const double LEAST_SHARE = 0.25;
static const double MOST_REGRET = 0.6;

/* A valley lies this many standard deviations below the lower of its peaks, and at least this far. */
static const double VALLEY_SDS = 0.5;
static const double VALLEY_DEPTH = 0.25;
static const double SAME_PEAK = 0.1; /* a distance too short to hold one */

/* The highest of the designs offered, highest first. */
struct shortlist {
    size_t count, room, parameters;
    double goodness[CLIMBS + SWAPS];
    double designs[CLIMBS + SWAPS][BO_MAX_PARAMETERS];
};

static void offer(struct shortlist *list, const struct bo_posterior *posterior, const double *design)
{
    double goodness = bo_posterior_goodness(posterior, design);
    if (list->count == list->room && goodness <= list->goodness[list->count - 1])
        return;
    size_t place = list->count < list->room ? list->count++ : list->count - 1;
    for (; place > 0 && list->goodness[place - 1] < goodness; place--) {
        list->goodness[place] = list->goodness[place - 1];
        memcpy(list->designs[place], list->designs[place - 1], list->parameters * sizeof *design);
    }
    list->goodness[place] = goodness;
    memcpy(list->designs[place], design, list->parameters * sizeof *design);
}

/* Whether nothing lies between a parameter's values: those of a category or a switch. */
static bool jumps(struct bo_axis axis)
{
    return axis.kind == BO_CATEGORY || axis.levels == 2;
}

static void hold_jumps(const struct bo_space *space, const double *design, struct bo_box *box)
{
    bo_box_init(box, space, NULL, NULL);
    for (size_t i = 0; i < space->parameters; i++)
        if (jumps(space->axes[i]))
            box->lower[i] = box->upper[i] = design[i];
}

static void list_swaps(const struct bo_model *model, struct shortlist *swaps)
{
    const struct bo_space *space = bo_model_space(model);
    for (size_t i = 0; i < space->parameters; i++) {
        struct bo_axis axis = space->axes[i];
        for (unsigned level = 0; jumps(axis) && level < axis.levels; level++) {
            double design[BO_MAX_PARAMETERS];
            struct bo_box box;
            memcpy(design, model->best, sizeof design);
            design[i] = bo_centre(axis, level);
            bo_box_init(&box, space, NULL, NULL);
            box.lower[i] = box.upper[i] = design[i];
            if (level != bo_level(axis, model->best[i]) && bo_allow(space, &box, design))
                offer(swaps, model->posterior, design);
        }
    }
}

/* Also writes the mean merit of random designs. */
static enum bo_status list_peaks(const struct bo_model *model, gsl_rng *rng, struct shortlist *peaks,
                                 double *typical)
{
    const struct bo_posterior *posterior = model->posterior;
    struct bo_surface surface = {&posterior->basis, posterior->weights};
    struct bo_search search = bo_surface_search(&surface);
    search.tolerance = 1e-3;
    double design[BO_MAX_PARAMETERS], value;
    enum bo_status status = BO_OK;
    *typical = 0;
    for (size_t c = 0; !status && c < CLIMBS; c++) {
        *typical += bo_probe(&search, model->best, rng, PROBES, design) / CLIMBS;
        status = bo_climb(&search, design, &value);
        offer(peaks, posterior, design);
    }
    struct shortlist swaps = {.room = SWAPS, .parameters = peaks->parameters};
    struct bo_box box;
    list_swaps(model, &swaps);
    search.lower = box.lower;
    search.upper = box.upper;
    for (size_t s = 0; !status && s < swaps.count; s++) {
        hold_jumps(search.space, swaps.designs[s], &box);
        status = bo_climb(&search, swaps.designs[s], &value);
        offer(peaks, posterior, swaps.designs[s]);
    }
    return status;
}

static enum bo_status set_apart(const struct bo_model *model, const double *higher, const double *lower,
                                bool *apart)
{
    const struct bo_space *space = bo_model_space(model);
    size_t n = space->parameters;
    *apart = false;
    for (size_t i = 0; i < n; i++)
        *apart |= jumps(space->axes[i]) && higher[i] != lower[i];
    if (*apart || bo_distance(higher, lower, n) < SAME_PEAK)
        return BO_OK;
    double between[CROSSING * BO_MAX_PARAMETERS], lead[CROSSING], sd[CROSSING];
    for (size_t c = 0; c < CROSSING; c++)
        for (size_t i = 0; i < n; i++)
            between[c * n + i] = lower[i] + (higher[i] - lower[i]) * (c + 1) / (CROSSING + 1);
    enum bo_status status = bo_model_predict(model, between, CROSSING, lower, lead, sd);
    for (size_t c = 0; !status && c < CROSSING; c++)
        *apart |= -lead[c] > fmax(VALLEY_SDS * sd[c], VALLEY_DEPTH);
    return status;
}

static void count_wins(const struct bo_model *model, gsl_rng *rng, size_t count, const double *designs,
                       double *chances)
{
    const struct bo_posterior *posterior = model->posterior;
    const struct bo_basis *basis = &posterior->basis;
    memset(chances, 0, count * sizeof *chances);
    for (size_t d = 0; d < DRAWS; d++) {
        double weights[BO_MAX_TERMS], goodness[BO_MAX_ALTERNATIVES];
        bo_posterior_draw(posterior, rng, BO_WIDENING, weights);
        for (size_t a = 0; a < count; a++)
            goodness[a] = bo_basis_goodness(basis, weights, designs + a * basis->shape.parameters) +
                          gsl_ran_gaussian(rng, bo_misfit_sd(model));
        chances[gsl_stats_max_index(goodness, 1, count)] += 1.0 / DRAWS;
    }
}

enum bo_status bo_alternatives(const struct bo_model *model, gsl_rng *rng, size_t *count, double *designs,
                               double *chances)
{
    const struct bo_posterior *posterior = model->posterior;
    size_t n = posterior->basis.shape.parameters;
    struct shortlist peaks = {.room = CLIMBS + SWAPS, .parameters = n};
    double typical, top = bo_posterior_goodness(posterior, model->best);
    enum bo_status status = list_peaks(model, rng, &peaks, &typical);
    typical = bo_link(posterior->weights + posterior->basis.link, typical).goodness;
    memcpy(designs, model->best, n * sizeof *designs);
    *count = 1;
    for (size_t p = 0; !status && p < peaks.count && *count < BO_MAX_ALTERNATIVES; p++) {
        double lead, sd, loss = top - peaks.goodness[p];
        status = bo_model_predict(model, peaks.designs[p], 1, model->best, &lead, &sd);
        bool wanted =
            !status && bo_share(lead + sd, 0) >= LEAST_SHARE && loss <= MOST_REGRET * (top - typical);
        for (size_t a = 0; !status && wanted && a < *count; a++)
            status = set_apart(model, designs + a * n, peaks.designs[p], &wanted);
        if (wanted)
            memcpy(designs + (*count)++ * n, peaks.designs[p], n * sizeof *designs);
    }
    if (*count > 1)
        count_wins(model, rng, *count, designs, chances);
    else
        chances[0] = 1;
    return status;
}
