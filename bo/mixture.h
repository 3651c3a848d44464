/* The crowd as a mixture of tastes. Each worker is of one kind: in earnest by one of the tastes, indifferent,
 * or of any other habit. The last two have shares of their own, so that no taste is needed to account for
 * them. */
#ifndef BO_MIXTURE_H
#define BO_MIXTURE_H

#include "hierarchy.h"
#include "panel.h"
#include "tastes.h"

enum {
    BO_INDIFFERENT = BO_MAX_GROUPS,
    BO_OTHERWISE,
    BO_KINDS
};

struct bo_mixture {
    const struct bo_departure *departure;
    struct bo_panel *panel;
    size_t count;
    struct bo_posterior *tastes[BO_MAX_GROUPS];
    double shares[BO_KINDS];  /* 0 for a taste beyond `count` */
    double (*fits)[BO_KINDS]; /* each worker's log likelihood, if of each kind */
    double evidence;          /* its log */
};

/* Make a mixture of one taste, the crowd's. It borrows both arguments. Here and below, a mixture is to be
 * cleared even on failure. */
enum bo_status bo_mixture_init(struct bo_mixture *mixture, const struct bo_departure *departure,
                               struct bo_panel *panel);

/* Copy the tastes and shares, for the same panel or another. */
enum bo_status bo_mixture_copy(const struct bo_mixture *mixture, struct bo_panel *panel,
                               struct bo_mixture *copy);
void bo_mixture_clear(struct bo_mixture *mixture);

/* Add a taste, fitted to the founders' answers. */
enum bo_status bo_mixture_add(struct bo_mixture *mixture, const bool *founders);

/* Remove a taste, and leave its workers to the others. */
void bo_mixture_drop(struct bo_mixture *mixture, size_t taste);

/* Fit each taste in turn, and the shares, for at most so many rounds. */
enum bo_status bo_mixture_fit(struct bo_mixture *mixture, size_t rounds);

/* Write the log probability of a worker's answers and of their being of each kind. */
void bo_mixture_weigh(const struct bo_mixture *mixture, size_t worker, double logs[BO_KINDS]);

/* Write the probability that a worker is of each kind, and return the likeliest. */
size_t bo_mixture_place(const struct bo_mixture *mixture, size_t worker, double chances[BO_KINDS]);

/* The likeliest of the tastes for a worker, whether or not they have one. */
size_t bo_mixture_nearest(const struct bo_mixture *mixture, size_t worker);

#endif
