/* Whether the tastes of a mixture deserve to be called groups. Evidence alone does not settle that: no two
 * people agree exactly, so with enough answers it favours cutting any crowd in two. */
#ifndef BO_DISTINCT_H
#define BO_DISTINCT_H

#include "mixture.h"

/* They do if each is held by several workers, and every two want different designs and have a gap between
 * their workers. */
enum bo_status bo_tastes_distinct(const struct bo_mixture *mixture, bool *distinct);

#endif
