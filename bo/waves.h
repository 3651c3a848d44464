/* Learning the directions of the basis's waves. */
#ifndef BO_WAVES_H
#define BO_WAVES_H

#include "model.h"

/* Turn the freshly drawn waves of `basis` toward the directions in which a fit's merit changes most. */
enum bo_status bo_align_waves(const struct bo_posterior *fit, struct bo_basis *basis);

#endif
