/* Looking for other peaks. Adaptive sliders stay near the best design, and so would never meet one. Once more
 * answers there add little, some sliders are sent far away instead. */
#ifndef BO_SCOUT_H
#define BO_SCOUT_H

#include "model.h"

/* If it is a scout's turn, write all of a slider but its start, and return true. */
bool bo_scout(const struct bo_model *model, gsl_rng *rng, struct bo_task *slider);

#endif
