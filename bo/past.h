/* Learning from past studies: their merits shape the prior, as far as the new answers bear them out. */
#ifndef BO_PAST_H
#define BO_PAST_H

#include "model.h"

/* One block from malloc. */
struct bo_past {
    size_t count, terms;
    double agreement; /* the correlation between two of them, from 0 to below 1 */
    double merits[];  /* count x terms: the weights of each, in the heir's basis and without the link's */
};

/* Both return NULL if memory runs out. */
struct bo_past *bo_past_alloc(size_t count, size_t terms);
struct bo_past *bo_past_copy(const struct bo_past *past);

/* Restate a past, or NULL, in another basis. A failure leaves it alone. */
enum bo_status bo_past_carry(struct bo_past **past, const struct bo_basis *from, const struct bo_basis *to);

/* Give a fitted posterior the prior that its observations favour, and fit it again if that is news. */
enum bo_status bo_past_weigh(const struct bo_past *past, struct bo_posterior *posterior,
                             const struct bo_observations *observations, struct bo_verdict *verdicts);

#endif
