/* The model's state, and the posterior that the rest of the library works with. */
#ifndef BO_MODEL_H
#define BO_MODEL_H

#include "prior.h"
#include "workers.h"

/* A Laplace posterior over the weights: normal, with precision factor factor'. */
struct bo_posterior {
    struct bo_basis basis;
    double scales[BO_MAX_SCALES];
    struct bo_prior prior; /* that of the scales, unless it was replaced */
    double weights[BO_MAX_TERMS];
    size_t observed; /* how many observations it has taken in */
    size_t factored; /* how many there were when the factor was made; 0 if it no longer holds */
    float *factor;   /* terms x terms, lower triangular */
};

struct bo_model {
    enum bo_method method;
    unsigned rounds;   /* the latest classic round to have closed */
    uint64_t adopted;  /* the checksum of the scales in use; 0 for the default ones */
    uint64_t excluded; /* tells apart the sets of workers left out of a fit */
    double foresight;  /* as foresight.h defines it */
    bool seeking;      /* alternatives */
    bool unheard;      /* it is the taste of a segment that has given no answer */
    struct bo_posterior *posterior;
    double best[BO_MAX_PARAMETERS];
    size_t workers;
    struct bo_verdict *verdicts; /* one for each worker */
    struct bo_past *past;        /* what it inherited, or NULL */
};

static inline const struct bo_space *bo_model_space(const struct bo_model *model)
{
    return &model->posterior->basis.shape.space;
}

enum bo_status bo_model_copy(const struct bo_model *model, struct bo_model **copy);

/* Forget the answers and the past, and hold this prior, which later fits use. The best design is only where
 * the next search begins. */
void bo_model_restart(struct bo_model *model, const struct bo_prior *prior);

/* Set the best design to the allowed one of highest goodness. */
enum bo_status bo_model_find_best(struct bo_model *model);

/* Write an allowed design, about uniformly at random. */
void bo_model_random_design(const struct bo_model *model, gsl_rng *rng, double *design);

/* Make a posterior that has observed nothing. `scales` may be NULL for the default prior. */
enum bo_status bo_posterior_alloc(const struct bo_shape *shape, const double *scales,
                                  struct bo_posterior **posterior);
enum bo_status bo_posterior_copy(const struct bo_posterior *posterior, struct bo_posterior **copy);
void bo_posterior_free(struct bo_posterior *posterior);

/* Make a posterior equal to its prior again. */
void bo_posterior_forget(struct bo_posterior *posterior);

/* Write the goodness of designs, and for each a row with its derivatives by the weights. */
void bo_posterior_linearize(const struct bo_posterior *posterior, const double *designs, size_t count,
                            double *goodness, float *rows);

/* Transform rows of derivatives by the weights so that their dot products are posterior covariances. */
void bo_posterior_whiten(const struct bo_posterior *posterior, size_t count, float *rows);

/* Turn a whitened row into the weights' covariance with its quantity, or white noise into a posterior draw
 * less the mean. */
void bo_posterior_colour(const struct bo_posterior *posterior, float *row);

/* Draw weights, with the posterior's standard deviations times `spread`. */
void bo_posterior_draw(const struct bo_posterior *posterior, gsl_rng *rng, double spread, double *weights);

/* The goodness of one design at the posterior mode. */
double bo_posterior_goodness(const struct bo_posterior *posterior, const double *design);

#endif
