/* Observations, laid out for fitting reliefs to them. */
#ifndef BO_SURVEY_H
#define BO_SURVEY_H

#include "observations.h"
#include "relief.h"

struct bo_survey;

/* Borrows the observations. `relief` was begun from `basis`. */
struct bo_survey *bo_survey_alloc(const struct bo_basis *basis, const struct bo_relief *relief,
                                  const struct bo_observations *observations);
void bo_survey_free(struct bo_survey *survey);

/* One of the observations' rows, as a relief takes a design. */
const float *bo_survey_design(const struct bo_survey *survey, size_t row);

/* Fit a relief that has a peak. Returns its Laplace log evidence, or minus infinity. */
double bo_survey_fit(struct bo_survey *survey, struct bo_relief *relief);

/* For each of some rows, write how much the answers ask for more goodness around its design than a fitted
 * relief gives, in standard deviations. */
void bo_survey_demand(struct bo_survey *survey, const struct bo_relief *relief, const size_t *rows,
                      size_t count, double *demands);

#endif
