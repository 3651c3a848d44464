/* Whether the tastes of a mixture deserve to be called groups. */
#ifndef BO_DISTINCT_H
#define BO_DISTINCT_H

#include "mixture.h"

/* They do if every two want different designs, and their workers do not merely shade from one to the other.
 * Writes the smaller of two that fail, or the number of tastes if none do. */
enum bo_status bo_find_needless(const struct bo_mixture *mixture, size_t *needless);

#endif
