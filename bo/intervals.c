/* The 90% interval for a share of the crowd. The posterior's own covers the truth about 70% of the time, on
 * simulated crowds unlike the prior; the constants here were fitted to those. */
#include "intervals.h"

#include "advice.h"
#include "model.h"
#include "numeric.h"

static const double Z_90 = 1.6448536269514722;

/* Learned scales were fitted to the same answers as the weights, which makes the posterior surer still. */
static const double LEARNED_WIDENING = 1.5;

/* Answers tell little of how steep goodness is, so a large lead is mostly the prior's. The true one may be
 * smaller or larger by these shares of it. Smaller is likelier: bad designs tend to look alike, and the best
 * design was picked for its lead, luck included. */
static const double MAY_SHRINK = 0.68;
static const double MAY_GROW = 0.35;

/* The error in a lead that no number of answers removes. Designs that hardly differ have less of it. */
static const double MISFIT = 0.5;
static const double MISFIT_SDS = 3;

struct bo_interval bo_share_interval(const struct bo_model *model, double mean, double sd)
{
    double widening = model->adopted ? LEARNED_WIDENING : BO_WIDENING;
    double reach = hypot(Z_90 * widening * sd, fmin(MISFIT, MISFIT_SDS * sd));
    double below = hypot(reach, mean * (mean > 0 ? MAY_SHRINK : MAY_GROW));
    double above = hypot(reach, mean * (mean > 0 ? MAY_GROW : MAY_SHRINK));
    return (struct bo_interval){bo_share(mean, sd), bo_share(mean - below, 0), bo_share(mean + above, 0)};
}
