/* Looking for other peaks. Adaptive sliders stay near the best design, and so would never meet one. Some are
 * sent far away instead: soon in a model that seeks alternatives, and otherwise once more answers near the
 * best design add little. */
#ifndef BO_SCOUT_H
#define BO_SCOUT_H

#include "model.h"
#include "observations.h"

/* If it is a scout's turn, write all of a slider but its start, and return true. */
bool bo_scout(const struct bo_model *model, gsl_rng *rng, struct bo_task *slider);

/* After a fit that scouts have fed, give the waves the amplitude that the answers ask for, and fit again if
 * that changes it. The default is too low to hold a second peak. */
enum bo_status bo_heed_scouts(struct bo_model *model, const struct bo_observations *observations);

/* Whether the model seeks alternatives, and has had too few answers to rule them out. */
bool bo_still_seeking(const struct bo_model *model);

#endif
