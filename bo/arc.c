#include "arc.h"

#include <gsl/gsl_cblas.h>

#include "confine.h"
#include "numeric.h"
#include "prior.h"

/* An arc's radii are this share of the distances to the drawn peaks, and at least LEAST_RADIUS, so that its
 * designs differ visibly. It turns by SWEEP radians each way: short of a full circle, whose ends would meet.
 */
static const double RADIUS = 0.9;
static const double LEAST_RADIUS = 0.3;
static const double SWEEP = 2.5;
static const double STRAIGHT_REACH = 0.5;

/* No radius reaches further than the prior's hill takes to fall by this much. With many parameters the drawn
 * peaks lie far off, where all designs may look equally bad. */
static const double MOST_FALL = 3;

/* The arc's centre lies this share of a radius off the best design. That costs a little information, but
 * gives the model a favourite stretch, so that answers can be checked against it. */
static const double OFFSET = 0.15;

/* An answer on a flat arc can only point somewhere in its plane, however sure the worker is. So a ripple in a
 * second plane, this much smaller and at twice the pace, lets it choose among more directions. It has no
 * least radius: it fades as the peaks draw together and workers grow unsure. */
static const double RIPPLE = 0.75;

static const double TEST_SIZE = 1.4; /* of an arc that tests the crowd, against an ordinary one */

/* The semi-axes of an ellipse. Either may be zero. */
struct ellipse {
    double ahead[BO_MAX_PARAMETERS], aside[BO_MAX_PARAMETERS];
};

/* Scale a heading to its radius. Returns false, and zeroes it, if it has no length to speak of. */
static bool to_radius(double *heading, size_t n, double least)
{
    double length = cblas_dnrm2(n, heading, 1);
    double radius = bo_clamp(RADIUS * length, least, sqrt(MOST_FALL / bo_prior_steepness(n)));
    cblas_dscal(n, length > 1e-9 ? radius / length : 0, heading, 1);
    return length > 1e-9;
}

/* The axes are made perpendicular, or the slider might run back over itself. Returns whether the two designs
 * span a plane with the centre. */
static bool span(const struct bo_space *space, const double *centre, const double *const toward[2],
                 double least, struct ellipse *ellipse)
{
    size_t n = space->parameters;
    double *ahead = ellipse->ahead, *aside = ellipse->aside;
    for (size_t i = 0; i < n; i++) {
        bool moves = space->axes[i].kind != BO_CATEGORY;
        ahead[i] = moves * (toward[0][i] - centre[i]);
        aside[i] = moves * (toward[1][i] - centre[i]);
    }
    if (cblas_dnrm2(n, ahead, 1) <= 1e-9)
        cblas_dswap(n, ahead, 1, aside, 1);
    if (to_radius(ahead, n, least))
        cblas_daxpy(n, -cblas_ddot(n, ahead, 1, aside, 1) / cblas_ddot(n, ahead, 1, ahead, 1), ahead, 1,
                    aside, 1);
    return to_radius(aside, n, least);
}

/* Write the path centre + (offset - cos(angle)) ahead + sin(angle) aside, with its ripple. If there is no
 * plane, as with one parameter, half a turn gives a straight slider, which is a test already. Its length
 * varies, or each would repeat the last. */
static void lay_path(const struct bo_space *space, const double *centre, const double *const *toward,
                     double turn, bool testing, double *path)
{
    size_t n = space->parameters;
    struct ellipse arc, ripple;
    double from = turn - SWEEP, to = turn + SWEEP, offset = OFFSET, size = 1, depth = 0;
    span(space, centre, toward + 2, 0, &ripple);
    if (!span(space, centre, toward, LEAST_RADIUS, &arc)) {
        size =
            STRAIGHT_REACH * (1 - fabs(turn) / M_PI / 5) / fmax(cblas_dnrm2(n, arc.ahead, 1), LEAST_RADIUS);
        from = -M_PI;
        to = 0;
    } else if (testing) {
        offset = 1;
        size = TEST_SIZE;
    } else {
        depth = RIPPLE;
    }
    for (size_t s = 0; s <= BO_ARC_STEPS; s++) {
        double angle = from + (to - from) * s / BO_ARC_STEPS, x = cos(angle), y = sin(angle);
        for (size_t i = 0; i < n; i++)
            path[s * n + i] = centre[i] + size * ((offset - x) * arc.ahead[i] + y * arc.aside[i]) +
                              depth * ((x * x - y * y) * ripple.ahead[i] + 2 * x * y * ripple.aside[i]);
    }
}

/* The points are evenly spaced along the path, so that no stretch of the slider stands still. */
static void space_evenly(double *path, size_t n, double *points)
{
    double length[BO_ARC_STEPS + 1] = {0};
    for (size_t s = 1; s <= BO_ARC_STEPS; s++)
        length[s] = length[s - 1] + bo_distance(path + s * n, path + (s - 1) * n, n);
    struct bo_task fine = {.count = BO_ARC_STEPS + 1, .points = path};
    for (size_t k = 0, s = 1; k < BO_TICKS; k++) {
        double wanted = length[BO_ARC_STEPS] * k / (BO_TICKS - 1);
        while (s < BO_ARC_STEPS && length[s] < wanted)
            s++;
        double beyond = (length[s] - wanted) / fmax(length[s] - length[s - 1], 1e-12);
        bo_slider_design(&fine, n, (s - beyond) / BO_ARC_STEPS, points + k * n);
    }
}

void bo_arc(const struct bo_space *space, const double *centre, const double *const toward[BO_ARC_HEADINGS],
            double turn, bool testing, gsl_rng *rng, double *path, double *points)
{
    size_t n = space->parameters;
    lay_path(space, centre, toward, turn, testing, path);
    bo_confine(space, centre, rng, BO_ARC_STEPS + 1, path);
    space_evenly(path, n, points);
    for (size_t k = 0; k < BO_TICKS; k++)
        bo_snap(space, points + k * n);
}
