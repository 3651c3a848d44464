/* Why this design: what is lost as each parameter in turn moves away from it. */
#include <string.h>

#include "advice.h"
#include "model.h"
#include "numeric.h"
#include "polytope.h"

enum {
    TICKS = 16,  /* along a parameter, unless it is a category or has fewer levels */
    HALVINGS = 4 /* of the gap between two ticks, to find where a range ends */
};

static const double ACCEPTED_SHARE = 0.4;

struct line {
    const struct bo_model *model;
    size_t parameter;
    struct bo_axis axis;
    double top; /* the best design's goodness */
};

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
    return line->top - bo_posterior_goodness(line->model->posterior, design);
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

/* Its importance is not yet a share. */
static struct bo_relevance survey(const struct line *line)
{
    struct bo_axis axis = line->axis;
    bool category = axis.kind == BO_CATEGORY;
    size_t ticks = category || (axis.levels && axis.levels < TICKS) ? axis.levels : TICKS, allowed = 0;
    double values[BO_MAX_CHOICES], losses[BO_MAX_CHOICES], lost = 0,
                                                           best = line->model->best[line->parameter];
    struct bo_relevance relevance = {.low = best, .high = best};
    _Static_assert((int)TICKS <= BO_MAX_CHOICES, "the ticks must fit");
    for (size_t t = 0; t < ticks; t++) {
        values[t] = bo_snapped(axis, (t + 0.5) / ticks);
        losses[t] = loss_at(line, values[t]);
        allowed += !isnan(losses[t]);
        lost += losses[t] > 0 ? losses[t] : 0;
        if (category && accepted(losses[t]))
            relevance.accepted |= UINT32_C(1) << t;
    }
    relevance.importance = allowed ? lost / allowed : 0;
    if (!category) {
        relevance.low = range_end(line, values, losses, ticks, -1);
        relevance.high = range_end(line, values, losses, ticks, 1);
    }
    return relevance;
}

enum bo_status bo_explain(const struct bo_model *model, struct bo_relevance *each)
{
    const struct bo_space *space = bo_model_space(model);
    double top = bo_posterior_goodness(model->posterior, model->best), total = 0;
    for (size_t i = 0; i < space->parameters; i++) {
        each[i] = survey(&(struct line){model, i, space->axes[i], top});
        total += each[i].importance;
    }
    for (size_t i = 0; i < space->parameters; i++)
        each[i].importance = total > 0 ? each[i].importance / total : 1.0 / space->parameters;
    return isfinite(top) ? BO_OK : BO_ENUMERIC;
}
