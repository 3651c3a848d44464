/* A crowd with more than one taste: groups that the answers reveal, segments that are known beforehand, and
 * the owner. Each taste is the crowd's goodness plus a departure of its own.
 *
 * `crowd` is a model that has been fitted to `answers`. Each result is an ordinary model, which the caller
 * frees: it can be saved, predicted from, exported and asked for tasks. It is not to be fitted; call again
 * instead. A failure leaves nothing to free. */
#ifndef BO_TASTES_H
#define BO_TASTES_H

#include "bo.h"

enum {
    BO_MAX_GROUPS = 4,
    BO_MAX_SEGMENTS = 12,
};

/* Largest first. Where the crowd agrees there is one group, with the crowd's own model and verdicts. */
struct bo_groups {
    size_t count;
    double shares[BO_MAX_GROUPS]; /* of the workers who have a group; they sum to 1 */
    struct bo_model *models[BO_MAX_GROUPS];
    size_t workers;   /* the length of the arrays below */
    int *group_of;    /* -1 for one who is careless, excluded or like no group, or has not answered */
    double *trust;    /* as bo_model_trust, but judged within the worker's group */
    unsigned *doubts; /* likewise */
};

enum bo_status bo_find_groups(const struct bo_model *crowd, const struct bo_answers *answers,
                              struct bo_groups *groups);

/* Free what the groups hold, and zero them. Accepts zeroed groups. */
void bo_groups_clear(struct bo_groups *groups);

/* Write a model for each of 1 to BO_MAX_SEGMENTS segments. `segment_of` covers every worker up to the highest
 * who answered, with -1 for one whose segment is unknown. A segment without answers has the crowd's taste,
 * less surely. */
enum bo_status bo_fit_segments(const struct bo_model *crowd, const struct bo_answers *answers,
                               const int *segment_of, size_t segments, struct bo_model **models);

/* The weighted mean of the goodness of 1 to BO_MAX_SEGMENTS tastes of one crowd model. Weights are finite,
 * not negative and not all zero; only their ratios matter. It never settles while a segment with weight has
 * few answers. */
enum bo_status bo_blend(const struct bo_model *const *models, const double *weights, size_t count,
                        struct bo_model **blend);

/* Likewise, but a design is as good as it is for the taste that it leaves furthest short of its own best. */
enum bo_status bo_compromise(const struct bo_model *const *models, size_t count,
                             struct bo_model **compromise);

/* Write a model for each of `count` blends: from the crowd's taste at 0, through the best guess at the
 * owner's at 0.5, to what the owner's answers alone say at 1. `own` may be empty, and is never doubted. The
 * results' tasks are adaptive. */
enum bo_status bo_own_taste(const struct bo_model *crowd, const struct bo_answers *own, const double *blends,
                            size_t count, struct bo_model **models);

#endif
