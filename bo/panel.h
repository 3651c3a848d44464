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

/* Write the goodness of every row by a taste, or by indifference if that is NULL. */
void bo_panel_goodness(const struct bo_panel *panel, const struct bo_posterior *taste, double *goodness);

/* Judge the workers by that goodness. */
void bo_panel_judge(struct bo_panel *panel, const struct bo_posterior *taste);

/* For the taste last judged by: the derivatives of an observation's log likelihood, given that its worker is
 * in earnest by that taste, and the rows of bo_posterior_linearize. False if they plainly are not. */
bool bo_panel_derivatives(const struct bo_panel *panel, size_t observation, const struct bo_posterior *taste,
                          float *rows, struct bo_derivatives *by_goodness);

#endif
