/* From merit to goodness. Bad designs tend to look equally bad while good ones differ sharply, which a sum of
 * smooth features fits poorly. So goodness is a rising function of merit m, with two weights of its own:
 *
 *   goodness = m + (sqrt(1 + bend^2 h^2) - 1) / bend,   h = m - knee.
 *
 * Its slope passes through 1 at the knee and stays between 0 and 2. With no bend, goodness is merit. */
#ifndef BO_LINK_H
#define BO_LINK_H

#include <math.h>

enum {
    BO_BEND,
    BO_KNEE
};

struct bo_link {
    double goodness;
    double by_merit, by_bend, by_knee; /* its derivatives */
};

static inline struct bo_link bo_link(const double weights[2], double merit)
{
    double bend = weights[BO_BEND], h = merit - weights[BO_KNEE];
    double root = sqrt(1 + bend * bend * h * h);
    double lift = h * h / (1 + root), tilt = bend * h / root; /* forms that hold at bend = 0 */
    return (struct bo_link){merit + bend * lift, 1 + tilt, lift / root, -tilt};
}

#endif
