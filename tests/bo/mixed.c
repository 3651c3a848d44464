#include "mixed.h"

#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_randist.h>

#include "bo/numeric.h"
#include "bo/space.h"

static const double WORST_LEVEL = 5;
static const double LEVEL_PULL = 0.06; /* on the peak */

struct levels {
    double loss[BO_MAX_PARAMETERS][BO_MAX_CHOICES], pull[BO_MAX_PARAMETERS][BO_MAX_CHOICES];
};

static double mixed_goodness(const struct simulation *study, const double *design)
{
    const struct levels *levels = study->context;
    double moved[BO_MAX_PARAMETERS], loss = 0, pull = 0;
    for (size_t i = 0; i < study->parameters; i++)
        if (study->axes[i].kind == BO_CATEGORY) {
            loss += levels->loss[i][bo_level(study->axes[i], design[i])];
            pull += levels->pull[i][bo_level(study->axes[i], design[i])];
        }
    for (size_t i = 0; i < study->parameters; i++)
        moved[i] = study->axes[i].kind == BO_CATEGORY ? study->peak[i] : design[i] + (i % 2 ? pull : -pull);
    return hill_goodness(study, moved) - loss;
}

struct simulation *mixed_alloc(struct bo_settings settings, bool rounds)
{
    const struct bo_axis *axes = settings.axes;
    settings.axes = rounds ? NULL : axes;
    struct simulation *study = simulation_alloc(settings);
    struct levels *levels = allocated(calloc(1, sizeof *levels));
    for (size_t i = 0; i < study->parameters; i++) {
        study->axes[i] = axes[i];
        bool category = axes[i].kind == BO_CATEGORY;
        study->peak[i] = bo_snapped(axes[i], category ? gsl_rng_uniform(study->rng) : study->peak[i]);
        for (size_t l = 0; category && l < axes[i].levels; l++)
            if (l != bo_level(axes[i], study->peak[i])) {
                levels->loss[i][l] = gsl_ran_flat(study->rng, 0, WORST_LEVEL);
                levels->pull[i][l] = gsl_ran_gaussian(study->rng, LEVEL_PULL);
            }
    }
    study->landscape = mixed_goodness;
    study->context = levels;
    return study;
}

void mixed_free(struct simulation *study)
{
    free((void *)study->context);
    simulation_free(study);
}

static double shown(struct bo_axis axis, double value)
{
    return axis.kind == BO_REAL ? value
                                : (fmin(floor(value * axis.levels), axis.levels - 1) + 0.5) / axis.levels;
}

/* Add a limit that `inside` meets, and maybe its opposite. Whole coefficients in a discrete parameter's own
 * units put allowed designs exactly on the limit. */
static void add_limit(struct limited *limited, const double *inside, gsl_rng *rng)
{
    size_t n = limited->settings.parameters;
    double *limit = limited->limits + limited->settings.constraints++ * (n + 1), *opposite = limit + n + 1;
    bool whole = gsl_rng_uniform_int(rng, 2);
    memset(limit, 0, (n + 1) * sizeof *limit);
    for (size_t terms = 2 + gsl_rng_uniform_int(rng, n); terms; terms--) {
        size_t i = gsl_rng_uniform_int(rng, n);
        struct bo_axis axis = limited->axes[i];
        double sign = gsl_rng_uniform_int(rng, 3) ? 1 : -1;
        if (axis.kind != BO_CATEGORY || axis.levels == 2)
            limit[i] = sign * (whole ? fmax(axis.levels, 1) : gsl_ran_flat(rng, 0.1, 3));
    }
    for (size_t i = 0; i < n; i++)
        limit[n] += limit[i] * inside[i];
    if (!gsl_rng_uniform_int(rng, 4)) {
        for (size_t i = 0; i <= n; i++)
            opposite[i] = -limit[i];
        limited->settings.constraints++;
    }
    limit[n] += gsl_rng_uniform_int(rng, 2) * (whole ? 1 : gsl_ran_flat(rng, 0, 0.3));
}

void limited_init(struct limited *limited, enum bo_method method, uint32_t seed)
{
    static const struct bo_axis KINDS[] = {{BO_REAL, 0},    {BO_REAL, 0},     {BO_REAL, 0},
                                           {BO_INTEGER, 4}, {BO_INTEGER, 11}, {BO_INTEGER, 256},
                                           {BO_INTEGER, 2}, {BO_CATEGORY, 2}, {BO_CATEGORY, 7}};
    gsl_rng *rng = allocated(bo_rng_alloc(seed, 0));
    double inside[MOST_LIMITED];
    do {
        size_t n = 2 + gsl_rng_uniform_int(rng, MOST_LIMITED - 1), kinds = seed % 3 ? BO_COUNT(KINDS) : 1;
        limited->settings =
            (struct bo_settings){n, method, seed, .axes = limited->axes, .limits = limited->limits};
        for (size_t i = 0; i < n; i++) {
            limited->axes[i] = KINDS[gsl_rng_uniform_int(rng, kinds)];
            inside[i] = shown(limited->axes[i], gsl_rng_uniform(rng));
        }
        for (size_t count = 1 + gsl_rng_uniform_int(rng, n); count; count--)
            add_limit(limited, inside, rng);
    } while (bo_nearest_allowed(&limited->settings, inside));
    gsl_rng_free(rng);
}

bool limited_allows(const struct limited *limited, const double *design)
{
    size_t n = limited->settings.parameters;
    for (size_t c = 0; c < limited->settings.constraints; c++) {
        const double *limit = limited->limits + c * (n + 1);
        double sum = 0, size = 0;
        for (size_t i = 0; i < n; i++) {
            sum += limit[i] * shown(limited->axes[i], design[i]);
            size += fabs(limit[i]);
        }
        if (!(sum <= limit[n] + 1e-10 * size))
            return false;
    }
    return bo_in_cube(design, n);
}

static size_t breaches_along(const struct limited *limited, const struct bo_task *task, size_t steps)
{
    size_t found = 0;
    for (size_t s = 0; s <= steps; s++) {
        double design[MOST_LIMITED];
        bo_slider_design(task, limited->settings.parameters, (double)s / steps, design);
        found += !limited_allows(limited, design);
    }
    return found;
}

size_t limited_breaches(const struct limited *limited, const struct bo_task *task, gsl_rng *rng)
{
    if (task->type == BO_PAIR)
        return breaches_along(limited, task, 1);
    size_t n = limited->settings.parameters;
    double stops[BO_MAX_POINTS * MOST_LIMITED];
    struct bo_task cut = {.count = 2 + gsl_rng_uniform_int(rng, 15), .points = stops};
    bool snaps = gsl_rng_uniform_int(rng, 2);
    for (size_t s = 0; s < cut.count; s++)
        bo_slider_design(task, n, (double)s / (cut.count - 1), stops + s * n);
    for (size_t k = 0; snaps && k < cut.count * n; k++)
        stops[k] = shown(limited->axes[k % n], stops[k]);
    return breaches_along(limited, task, 192) + breaches_along(limited, &cut, 192);
}

void resemble(struct simulation *study, const struct simulation *other, double spread)
{
    for (size_t i = 0; i < study->parameters; i++) {
        study->peak[i] = bo_clamp(other->peak[i] + gsl_ran_gaussian(study->rng, spread), 0, 1);
        study->weight[i] = other->weight[i] * gsl_ran_lognormal(study->rng, 0, 0.25);
    }
}

struct bo_model *past_study(const struct simulation *theme, double spread, uint32_t seed, size_t answers)
{
    struct simulation *study = simulation_alloc((struct bo_settings){theme->parameters, .seed = seed});
    resemble(study, theme, spread);
    run_sliders(study, answers);
    struct bo_model *model = study->model;
    study->model = NULL;
    simulation_free(study);
    return model;
}
