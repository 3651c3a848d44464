/* Publishing the tastes that are derived from a crowd's model: db/functions/tastes.sql. */
#ifndef MICROTASKS_TASTES_H
#define MICROTASKS_TASTES_H

#include "microtasks/jobs.h"
#include "microtasks/load.h"

/* Open a transaction that replaces a family's tastes. The caller commits it. */
bool tastes_begin(const struct job *job, const char *family, GError **error);

/* Takes `facts`, and adds the best design to them. The crowd's own model is not stored again. */
bool tastes_add(const struct job *job, const struct study *study, const char *family, const char *key,
                const struct bo_model *model, json_t *facts, GError **error);

/* Fit and publish the segments of a study's audience. If the study aims at a blend of them, that takes the
 * place of study->model, which has been fitted to the answers. */
bool audience_follow(const struct job *job, struct study *study, const struct bo_answers *answers,
                     GError **error);

#endif
