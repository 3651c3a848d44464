/* What a fitted model can tell a designer beyond its best design: what else is good, whether more answers are
 * worth having, and which parameters matter. Every design and range here keeps to the model's axes and
 * limits. Functions that take a generator advance it. */
#ifndef BO_ADVICE_H
#define BO_ADVICE_H

#include "bo.h"

enum {
    BO_MAX_ALTERNATIVES = 5
};

/* Write the best design and then, best first, other good ones that worse designs separate from it and from
 * each other. Each has its chance of being the best of them, and the chances sum to 1. Both arrays have room
 * for BO_MAX_ALTERNATIVES. */
enum bo_status bo_alternatives(const struct bo_model *model, gsl_rng *rng, size_t *count, double *designs,
                               double *chances);

/* Have an adaptive model send most of its sliders far from the best design, to find other good ones. That
 * design then improves more slowly. It may be changed at any time. */
void bo_model_seek_alternatives(struct bo_model *model, bool seeking);

/* Standard deviations to each side of a normal 90% interval. */
#define BO_Z_90 1.6448536269514722

/* A share of the crowd, with its 90% interval. Those who call two designs equal count half for each. */
struct bo_interval {
    double share, low, high;
};

/* The share that prefers one design to another, from the mean and sd that bo_model_predict gave for its lead.
 */
struct bo_interval bo_share_interval(const struct bo_model *model, double mean, double sd);

/* The same for a design that the model picked as its best, some of whose lead is luck. */
struct bo_interval bo_best_interval(const struct bo_model *model, double mean, double sd);

struct bo_outlook {
    double share, low, high; /* that prefers the best design to the start */
    /* By how much more than half the crowd is expected to prefer a later best design to today's: */
    double gain;      /* after `more` answers */
    double shortfall; /* after endless answers */
    bool settled;     /* little is left to gain, and the answers are clearly not random */
};

/* Only the gain depends on `more`. A study of classic rounds alone is never settled, and one that
 * seeks alternatives not before 40 answers for each parameter. */
enum bo_status bo_outlook(const struct bo_model *model, size_t more, gsl_rng *rng,
                          struct bo_outlook *outlook);

/* What moving one parameter does, with the others held at the best design as far as the limits allow. A value
 * is accepted if four in ten would choose it over the best. */
struct bo_relevance {
    double importance; /* the goodness lost over its range, as a share of that for all parameters */
    double low, high;  /* the accepted range around the best value; bins' centres on a discrete axis */
    uint32_t accepted; /* a category's accepted levels, as bits; otherwise 0 */
};

/* Write one for each parameter. */
enum bo_status bo_explain(const struct bo_model *model, struct bo_relevance *each);

#endif
