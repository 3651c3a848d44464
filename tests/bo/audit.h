/* The advice about a simulated study, set against its hidden truth. */
#ifndef TESTS_BO_AUDIT_H
#define TESTS_BO_AUDIT_H

#include "terrain.h"

/* A running mean. */
struct tally {
    double sum, count;
};

static inline void tally_add(struct tally *tally, double value)
{
    tally->sum += value;
    tally->count++;
}

static inline double tally_mean(struct tally tally)
{
    return tally.sum / tally.count;
}

/* Of 90% intervals: whether they hold the true share, their width, and the stated share less the true one. */
struct coverage {
    struct tally covered, width, bias;
};

void audit_best_against_start(struct terrain *terrain, struct coverage *coverage);

/* Random designs against the start and each other, and near ones against the best. */
void audit_predictions(struct terrain *terrain, struct coverage *coverage);

/* With two peaks, whether the alternatives hold both. With one, whether there is more than one alternative.
 */
bool audit_second_peak(struct terrain *terrain);

/* If there are several alternatives, adds the first one's chance, and whether it is truly the best of them.
 */
void audit_chance(struct terrain *terrain, struct tally *stated, struct tally *right);

/* Adds whether each two parameters' importance is in the true order, if one truly matters at least `apart`
 * times as much as the other. */
void audit_ranking(const struct terrain *terrain, double apart, struct tally *right);

/* Of TERRAIN_FEW: whether each parameter that matters much ranks above each that matters little, and whether
 * all do. */
void audit_few(const struct terrain *terrain, struct tally *right, struct tally *all_right);

/* Adds the true share for each end of an accepted range against the best design, but for the cube's ends. */
void audit_ranges(struct terrain *terrain, struct tally *shares);

/* Answer sliders until the outlook is settled, or the study has `total` answers. Returns whether it settled
 * first. */
bool audit_until_settled(struct terrain *terrain, size_t total);

#endif
