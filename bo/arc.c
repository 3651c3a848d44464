#include "arc.h"

#include <gsl/gsl_cblas.h>

#include "confine.h"
#include "numeric.h"

/* An arc's radii are this share of the distances to the drawn peaks, and at least LEAST_RADIUS, so that its
 * designs differ visibly. It turns by SWEEP radians each way: short of a full circle, whose ends would meet.
 */
static const double RADIUS = 0.9;
static const double LEAST_RADIUS = 0.22;
static const double SWEEP = 2.5;
static const double STRAIGHT_REACH = 0.5;

/* The arc's centre lies this share of a radius off the best design. That costs a little information, but
 * gives the model a favourite stretch, so that answers can be checked against it. */
static const double OFFSET = 0.15;

static const double TEST_SIZE = 1.4; /* of an arc that tests the crowd, against an ordinary one */

/* The curve centre + (OFFSET - cos(angle)) ahead + sin(angle) aside, for angles between `from` and `to`. */
struct arc {
    const double *centre;
    double ahead[BO_MAX_PARAMETERS], aside[BO_MAX_PARAMETERS];
    double from, to;
};

/* Scale a heading to its radius. Returns false, and zeroes it, if it has no length to speak of. */
static bool to_radius(double *heading, size_t n)
{
    double length = cblas_dnrm2(n, heading, 1);
    cblas_dscal(n, length > 1e-9 ? fmax(RADIUS, LEAST_RADIUS / length) : 0, heading, 1);
    return length > 1e-9;
}

/* The axes are made perpendicular, or the slider might run back over itself. If the headings span no plane,
 * as with one parameter, half a turn gives a straight slider. Its length varies, or each would repeat the
 * last. */
static struct arc span(const struct bo_space *space, const double *centre, const double *first,
                       const double *second, double turn)
{
    size_t n = space->parameters;
    struct arc arc = {.centre = centre, .from = turn - SWEEP, .to = turn + SWEEP};
    for (size_t i = 0; i < n; i++)
        if (space->axes[i].kind != BO_CATEGORY) {
            arc.ahead[i] = first[i] - centre[i];
            arc.aside[i] = second[i] - centre[i];
        }
    if (!to_radius(arc.ahead, n)) {
        cblas_dswap(n, arc.ahead, 1, arc.aside, 1);
        if (!to_radius(arc.ahead, n))
            return arc;
    }
    cblas_daxpy(n, -cblas_ddot(n, arc.ahead, 1, arc.aside, 1) / cblas_ddot(n, arc.ahead, 1, arc.ahead, 1),
                arc.ahead, 1, arc.aside, 1);
    if (!to_radius(arc.aside, n)) {
        cblas_dscal(n, STRAIGHT_REACH * (1 - fabs(turn) / M_PI / 5) / cblas_dnrm2(n, arc.ahead, 1), arc.ahead,
                    1);
        arc.from = -M_PI;
        arc.to = 0;
    }
    return arc;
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

void bo_arc(const struct bo_space *space, const double *centre, const double *first, const double *second,
            double turn, bool testing, gsl_rng *rng, double *path, double *points)
{
    size_t n = space->parameters;
    struct arc arc = span(space, centre, first, second, turn);
    testing = testing && cblas_dnrm2(n, arc.aside, 1) > 0; /* a straight slider is a test already */
    double offset = testing ? 1 : OFFSET, size = testing ? TEST_SIZE : 1;
    for (size_t s = 0; s <= BO_ARC_STEPS; s++) {
        double angle = arc.from + (arc.to - arc.from) * s / BO_ARC_STEPS,
               ahead = size * (offset - cos(angle)), aside = size * sin(angle);
        for (size_t i = 0; i < n; i++)
            path[s * n + i] = arc.centre[i] + ahead * arc.ahead[i] + aside * arc.aside[i];
    }
    bo_confine(space, centre, rng, BO_ARC_STEPS + 1, path);
    space_evenly(path, n, points);
    for (size_t k = 0; k < BO_TICKS; k++)
        bo_snap(space, points + k * n);
}
