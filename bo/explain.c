/* Why this design: what is lost as each parameter in turn moves away from it. */
#include <string.h>

#include <gsl/gsl_cblas.h>

#include "advice.h"
#include "evidence.h"
#include "numeric.h"
#include "polytope.h"

enum {
    TICKS = 16,  /* along a parameter, unless it is a category or has fewer levels */
    HALVINGS = 4 /* of the gap between two ticks, to find where a range ends */
};

static const double ACCEPTED_SHARE = 0.4;

/* The default prior expects all parameters to matter about alike, which serves the search, but hides those
 * that hardly do. Importance is therefore read under these factors on the spread of the squares' weights. */
static const double LOOSENINGS[] = {1, 2, 4};

struct line {
    const struct bo_model *model;
    const double *weights;
    size_t parameter;
    struct bo_axis axis;
    double top; /* the best design's goodness */
};

static double goodness(const struct line *line, const double *design)
{
    return bo_basis_goodness(&line->model->posterior->basis, line->weights, design);
}

/* The goodness lost with the parameter at a snapped value. The others give way only as far as the limits
 * demand; NaN if that is not enough. */
static double loss_at(const struct line *line, double value)
{
    const struct bo_space *space = bo_model_space(line->model);
    double design[BO_MAX_PARAMETERS];
    memcpy(design, line->model->best, space->parameters * sizeof *design);
    design[line->parameter] = value;
    if (!bo_within_limits(space, design)) {
        struct bo_box box;
        bo_box_init(&box, space, NULL, NULL);
        box.lower[line->parameter] = box.upper[line->parameter] = value;
        if (!bo_allow(space, &box, design))
            return NAN;
    }
    return line->top - goodness(line, design);
}

static bool accepted(double loss)
{
    return bo_share(-loss, 0) >= ACCEPTED_SHARE; /* false for NaN */
}

/* The last accepted value on the way from an accepted one to another. */
static double edge(const struct line *line, double inside, double outside)
{
    if (accepted(loss_at(line, outside)))
        return outside;
    for (size_t h = 0; h < HALVINGS; h++) {
        double middle = bo_snapped(line->axis, (inside + outside) / 2);
        *(accepted(loss_at(line, middle)) ? &inside : &outside) = middle;
    }
    return inside;
}

/* Walk from the best value over the ticks, upward if `way` is 1 and downward if it is -1. */
static double range_end(const struct line *line, const double *values, const double *losses, size_t ticks,
                        int way)
{
    double inside = line->model->best[line->parameter];
    for (size_t step = 0; step < ticks; step++) {
        size_t t = way > 0 ? step : ticks - 1 - step;
        if (way * (values[t] - inside) <= 0)
            continue;
        if (!accepted(losses[t]))
            return edge(line, inside, values[t]);
        inside = values[t];
    }
    return edge(line, inside, bo_snapped(line->axis, way > 0));
}

/* Write the values of the parameter that are looked at, and their losses. Returns how many there are. */
static size_t sweep(const struct line *line, double values[BO_MAX_CHOICES], double losses[BO_MAX_CHOICES])
{
    struct bo_axis axis = line->axis;
    size_t ticks = axis.kind == BO_CATEGORY || (axis.levels && axis.levels < TICKS) ? axis.levels : TICKS;
    _Static_assert((int)TICKS <= BO_MAX_CHOICES, "the ticks must fit");
    for (size_t t = 0; t < ticks; t++) {
        values[t] = bo_snapped(axis, (t + 0.5) / ticks);
        losses[t] = loss_at(line, values[t]);
    }
    return ticks;
}

static double mean_loss(const struct line *line)
{
    double values[BO_MAX_CHOICES], losses[BO_MAX_CHOICES], lost = 0;
    size_t ticks = sweep(line, values, losses), allowed = 0;
    for (size_t t = 0; t < ticks; t++) {
        allowed += !isnan(losses[t]);
        lost += losses[t] > 0 ? losses[t] : 0;
    }
    return allowed ? lost / allowed : 0;
}

/* Leaves the importance 0. */
static struct bo_relevance acceptance(const struct line *line)
{
    double values[BO_MAX_CHOICES], losses[BO_MAX_CHOICES], best = line->model->best[line->parameter];
    size_t ticks = sweep(line, values, losses);
    if (line->axis.kind != BO_CATEGORY)
        return (struct bo_relevance){.low = range_end(line, values, losses, ticks, -1),
                                     .high = range_end(line, values, losses, ticks, 1)};
    struct bo_relevance relevance = {.low = best, .high = best};
    for (size_t t = 0; t < ticks; t++)
        relevance.accepted |= (uint32_t)accepted(losses[t]) << t;
    return relevance;
}

/* Replace the weights by their mean under the looser priors, each counted by its evidence. */
static enum bo_status loosen(const struct bo_posterior *posterior, double *weights)
{
    const struct bo_basis *basis = &posterior->basis;
    size_t n = basis->shape.parameters;
    double modes[BO_COUNT(LOOSENINGS)][BO_MAX_TERMS] = {0}, chances[BO_COUNT(LOOSENINGS)];
    struct bo_evidence *evidence = bo_evidence_alloc(posterior);
    if (!evidence)
        return BO_ENOMEM;
    for (size_t l = 0; l < BO_COUNT(LOOSENINGS); l++) {
        struct bo_prior prior = posterior->prior;
        cblas_dscal(n, LOOSENINGS[l], prior.sd + n, 1);
        chances[l] = bo_evidence_mode(evidence, &prior, modes[l]);
    }
    bo_evidence_free(evidence);
    if (isfinite(bo_normalize(chances, BO_COUNT(chances))))
        cblas_dgemv(CblasRowMajor, CblasTrans, BO_COUNT(chances), basis->link, 1, modes[0], BO_MAX_TERMS,
                    chances, 1, 0, weights, 1);
    return BO_OK;
}

static struct line line_of(const struct bo_model *model, const double *weights, size_t parameter)
{
    struct line line = {model, weights, parameter, bo_model_space(model)->axes[parameter], 0};
    line.top = goodness(&line, model->best);
    return line;
}

enum bo_status bo_explain(const struct bo_model *model, struct bo_relevance *each)
{
    const struct bo_posterior *posterior = model->posterior;
    size_t n = posterior->basis.shape.parameters;
    double loosened[BO_MAX_TERMS], total = 0;
    if (!isfinite(bo_posterior_goodness(posterior, model->best)))
        return BO_ENUMERIC;
    memcpy(loosened, posterior->weights, sizeof loosened);
    if (!model->adopted && loosen(posterior, loosened)) /* learned scales are as loose as they need be */
        return BO_ENOMEM;
    for (size_t i = 0; i < n; i++) {
        struct line fitted = line_of(model, posterior->weights, i), loose = line_of(model, loosened, i);
        each[i] = acceptance(&fitted);
        total += each[i].importance = mean_loss(&loose);
    }
    for (size_t i = 0; i < n; i++)
        each[i].importance = total > 0 ? each[i].importance / total : 1.0 / n;
    return BO_OK;
}
