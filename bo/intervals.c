/* The 90% interval for a share of the crowd. The posterior's own covers the truth about 70% of the time, on
 * simulated crowds unlike the prior; the constants here were fitted to those. */
#include "intervals.h"

#include "advice.h"
#include "numeric.h"

static const double WIDENING = 1.35; /* of the posterior's standard deviation */
static const double MISFIT_SDS = 3;  /* designs that hardly differ have less misfit */

/* The best design was picked for its lead, luck included. About this share of the lead holds up. */
static const double EARNED = 0.85;

/* The errors in a lead. Answers tell little of how steep goodness is, so the true lead may be smaller or
 * larger by a share of it. Smaller is likelier: bad designs tend to look alike, and the best design was
 * picked for its lead, luck included. */
struct errors {
    double may_shrink, may_grow;
    double misfit; /* what no number of answers removes */
};

/* A map rounds off sharp peaks. */
static struct errors errors_of(const struct bo_model *model)
{
    return model->adopted ? (struct errors){0.68, 0.6, 0.9} : (struct errors){0.68, 0.35, 0.5};
}

double bo_misfit_sd(const struct bo_model *model)
{
    return errors_of(model).misfit / BO_Z_90 / M_SQRT2;
}

struct bo_interval bo_share_interval(const struct bo_model *model, double mean, double sd)
{
    struct errors errors = errors_of(model);
    double reach = hypot(BO_Z_90 * WIDENING * sd, fmin(errors.misfit, MISFIT_SDS * sd));
    double below = hypot(reach, mean * (mean > 0 ? errors.may_shrink : errors.may_grow));
    double above = hypot(reach, mean * (mean > 0 ? errors.may_grow : errors.may_shrink));
    return (struct bo_interval){bo_share(mean, sd), bo_share(mean - below, 0), bo_share(mean + above, 0)};
}

struct bo_interval bo_best_interval(const struct bo_model *model, double mean, double sd)
{
    struct bo_interval interval = bo_share_interval(model, mean, sd);
    interval.share = bo_clamp(bo_share(EARNED * mean, sd), interval.low, interval.high);
    return interval;
}
