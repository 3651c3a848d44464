#include "panel.h"

#include <stdlib.h>
#include <string.h>

#include "numeric.h"

static const double UNTHINKABLE = 1e-30;

enum bo_status bo_panel_init(struct bo_panel *panel, const struct bo_answers *answers)
{
    *panel = (struct bo_panel){.size = answers->workers};
    /* A classic round's median belongs to no one, so each answer speaks for itself. */
    enum bo_status status = bo_observe(answers, BO_ADAPTIVE, &panel->observations);
    if (status)
        return status;
    panel->workers = bo_workers_alloc(&panel->observations);
    panel->goodness = calloc(panel->observations.rows + 1, sizeof *panel->goodness);
    return panel->workers && panel->goodness ? BO_OK : BO_ENOMEM;
}

void bo_panel_clear(struct bo_panel *panel)
{
    bo_workers_free(panel->workers);
    free(panel->observations.items);
    free(panel->goodness);
    *panel = (struct bo_panel){0};
}

static void linearize(const struct bo_observation *observation, const struct bo_posterior *taste,
                      double *goodness, float *rows)
{
    size_t n = taste->basis.shape.parameters;
    double designs[BO_TICKS * BO_MAX_PARAMETERS];
    for (size_t r = 0; r < observation->rows; r++)
        bo_observation_design(observation, n, r, designs + r * n);
    bo_posterior_linearize(taste, designs, observation->rows, goodness, rows);
}

void bo_panel_goodness(const struct bo_panel *panel, const struct bo_posterior *taste, double *goodness)
{
    const struct bo_observations *all = &panel->observations;
    memset(goodness, 0, all->rows * sizeof *goodness);
    for (size_t i = 0; taste && i < all->count; i++) {
        float rows[BO_TICKS * BO_MAX_TERMS];
        linearize(&all->items[i], taste, goodness + all->items[i].row, rows);
    }
}

void bo_panel_judge(struct bo_panel *panel, const struct bo_posterior *taste)
{
    bo_panel_goodness(panel, taste, panel->goodness);
    bo_workers_judge(panel->workers, panel->goodness);
}

bool bo_panel_derivatives(const struct bo_panel *panel, size_t observation, const struct bo_posterior *taste,
                          float *rows, struct bo_derivatives *by_goodness)
{
    const struct bo_observation *item = &panel->observations.items[observation];
    struct bo_account account = bo_workers_account(panel->workers, item->answer->worker);
    double earnest = bo_logistic(account.earnest - account.otherwise), weights[BO_STYLES], goodness[BO_TICKS];
    if (earnest < UNTHINKABLE)
        return false;
    for (size_t s = 0; s < BO_STYLES; s++)
        weights[s] = bo_workers_weights(panel->workers, observation)[s] / earnest;
    linearize(item, taste, goodness, rows);
    bo_likelihood_derivatives(item, goodness, weights, true, by_goodness);
    return true;
}
