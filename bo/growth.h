/* How many tastes a crowd has. */
#ifndef BO_GROWTH_H
#define BO_GROWTH_H

#include "mixture.h"

/* Replace a mixture of one taste by the most convincing one whose tastes are distinct, if there is any. */
enum bo_status bo_mixture_grow(struct bo_mixture *mixture);

#endif
