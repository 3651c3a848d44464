/* A taste whose workers are known, as a segment's or the owner's. How far it departs from the crowd is not
 * known, so it is fitted at several spreads, which count by their evidence. */
#ifndef BO_KNOWN_H
#define BO_KNOWN_H

#include "hierarchy.h"

enum {
    BO_SPREADS = 3
};

/* There are BO_SPREADS departures, widest first: a narrow prior would make those who differ look careless. */
enum bo_status bo_fit_known(const struct bo_departure *departures, const struct bo_observations *observations,
                            struct bo_posterior **taste);

#endif
