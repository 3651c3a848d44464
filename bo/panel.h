/* Workers and their answers, held ready to be judged by one taste after another. */
#ifndef BO_PANEL_H
#define BO_PANEL_H

#include "model.h"

struct bo_panel {
    size_t size; /* of workers */
    struct bo_observations observations;
    struct bo_workers *workers; /* as last judged */
    double *goodness;           /* room for every row */
};

/* Borrows the answers. The panel must stay where it is, and is to be cleared even on failure. */
enum bo_status bo_panel_init(struct bo_panel *panel, const struct bo_answers *answers);
void bo_panel_clear(struct bo_panel *panel);

/* bo_posterior_linearize, for the designs of one observation. */
void bo_observation_linearize(const struct bo_observation *observation, const struct bo_posterior *taste,
                              double *goodness, float *rows);

/* Write the goodness of every row by a taste, or by indifference if that is NULL. */
void bo_panel_goodness(const struct bo_panel *panel, const struct bo_posterior *taste, double *goodness);

/* Judge the workers by that goodness. */
void bo_panel_judge(struct bo_panel *panel, const struct bo_posterior *taste);

#endif
