#include "objective.h"

#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_cblas.h>

#include "link.h"
#include "numeric.h"

/* Features are held for one block of observations at a time, which bounds the memory of a large study. A
 * small one is a single block, and computes them once. Roots of the precision are added a batch at a time. */
enum {
    BLOCK_ROWS = 5120,
    BATCH_ROOTS = 384
};

struct bo_objective {
    const struct bo_basis *basis;
    const struct bo_prior *prior;
    const double *coupling; /* or NULL */
    const struct bo_observations *observations;
    struct bo_workers *workers;
    double weights[BO_MAX_TERMS];
    double pressure[BO_MAX_TERMS]; /* the log prior's gradient */
    float *merit;                  /* of every row */
    double *goodness;              /* of every row */
    size_t first, end;             /* the observations in the block */
    float *features;               /* its rows x terms */
    float pulls[BLOCK_ROWS];       /* the log likelihood's derivative by each row's merit */
    size_t batched;                /* rows of roots in use */
    float *roots, *curvature;      /* BATCH_ROOTS x terms, and terms x terms */
};

struct bo_objective *bo_objective_alloc(const struct bo_basis *basis, const struct bo_prior *prior,
                                        const struct bo_observations *observations,
                                        struct bo_workers *workers)
{
    struct bo_objective *objective = calloc(1, sizeof *objective);
    if (!objective)
        return NULL;
    objective->basis = basis;
    objective->prior = prior;
    objective->observations = observations;
    objective->workers = workers;
    size_t rows = observations->rows + 1;
    objective->merit = calloc(rows, sizeof(float));
    objective->goodness = calloc(rows, sizeof(double));
    objective->features = malloc((rows < BLOCK_ROWS ? rows : BLOCK_ROWS) * basis->terms * sizeof(float));
    objective->roots = malloc(BATCH_ROOTS * basis->terms * sizeof(float));
    objective->curvature = malloc(basis->terms * basis->terms * sizeof(float));
    if (objective->merit && objective->goodness && objective->features && objective->roots &&
        objective->curvature)
        return objective;
    bo_objective_free(objective);
    return NULL;
}

void bo_objective_free(struct bo_objective *objective)
{
    if (!objective)
        return;
    free(objective->merit);
    free(objective->goodness);
    free(objective->features);
    free(objective->roots);
    free(objective->curvature);
    free(objective);
}

void bo_objective_couple(struct bo_objective *objective, const double *precision)
{
    objective->coupling = precision;
}

static double log_prior(struct bo_objective *objective)
{
    size_t terms = objective->basis->terms;
    double offset[BO_MAX_TERMS];
    for (size_t k = 0; k < terms; k++) {
        offset[k] = objective->weights[k] - objective->prior->mean[k];
        objective->pressure[k] = -offset[k] / bo_square(objective->prior->sd[k]);
    }
    if (objective->coupling)
        cblas_dgemv(CblasRowMajor, CblasNoTrans, terms, terms, -1, objective->coupling, terms, offset, 1, 1,
                    objective->pressure, 1);
    return cblas_ddot(terms, offset, 1, objective->pressure, 1) / 2;
}

/* Hold the block that begins with observation `first`, and return its number of rows. */
static size_t load_block(struct bo_objective *objective, size_t first)
{
    const struct bo_observations *all = objective->observations;
    if (objective->first != first || objective->end == first) {
        size_t rows = 0, i = first;
        for (; i < all->count && rows + all->items[i].rows <= BLOCK_ROWS; i++)
            for (size_t r = 0; r < all->items[i].rows; r++) {
                double design[BO_MAX_PARAMETERS];
                bo_observation_design(&all->items[i], all->answers->parameters, r, design);
                bo_basis_features(objective->basis, design,
                                  objective->features + rows++ * objective->basis->terms);
            }
        objective->first = first;
        objective->end = i;
    }
    return (objective->end < all->count ? all->items[objective->end].row : all->rows) - all->items[first].row;
}

double bo_objective_value(struct bo_objective *objective, const double *weights)
{
    const struct bo_observations *all = objective->observations;
    size_t terms = objective->basis->terms;
    float single[BO_MAX_TERMS];
    for (size_t k = 0; k < terms; k++)
        single[k] = objective->weights[k] = weights[k];
    for (size_t first = 0; first < all->count; first = objective->end) {
        size_t rows = load_block(objective, first);
        cblas_sgemv(CblasRowMajor, CblasNoTrans, rows, terms, 1, objective->features, terms, single, 1, 0,
                    objective->merit + all->items[first].row, 1);
    }
    for (size_t r = 0; r < all->rows; r++)
        objective->goodness[r] = bo_link(weights + objective->basis->link, objective->merit[r]).goodness;
    return bo_workers_judge(objective->workers, objective->goodness) + log_prior(objective);
}

/* Each batch is summed in single precision, and the batches in double. */
static void flush_roots(struct bo_objective *objective, double *precision)
{
    size_t terms = objective->basis->terms;
    if (!objective->batched)
        return;
    cblas_ssyrk(CblasRowMajor, CblasLower, CblasTrans, terms, objective->batched, 1, objective->roots, terms,
                0, objective->curvature, terms);
    for (size_t i = 0; i < terms; i++)
        for (size_t j = 0; j <= i; j++)
            precision[i * terms + j] += objective->curvature[i * terms + j];
    objective->batched = 0;
}

/* Carry one root from the goodness of an observation's rows over to the weights. */
static void add_root(struct bo_objective *objective, const double *root, const struct bo_link *links,
                     const float *features, size_t rows)
{
    const struct bo_basis *basis = objective->basis;
    float *out = objective->roots + objective->batched++ * basis->terms;
    memset(out, 0, basis->terms * sizeof *out);
    for (size_t r = 0; r < rows; r++) {
        if (fabs(root[r]) < 1e-12) /* would only add subnormal numbers, which are slow */
            continue;
        cblas_saxpy(basis->link, root[r] * links[r].by_merit, features + r * basis->terms, 1, out, 1);
        out[basis->link + BO_BEND] += root[r] * links[r].by_bend;
        out[basis->link + BO_KNEE] += root[r] * links[r].by_knee;
    }
}

static void add_observation(struct bo_objective *objective, size_t i, double *gradient, double *precision)
{
    const struct bo_basis *basis = objective->basis;
    const struct bo_observation *items = objective->observations->items, *observation = &items[i];
    size_t row = observation->row - items[objective->first].row;
    struct bo_derivatives by_goodness;
    struct bo_link links[BO_TICKS];
    bo_likelihood_derivatives(observation, objective->goodness + observation->row,
                              bo_workers_weights(objective->workers, i), precision != NULL, &by_goodness);
    for (size_t r = 0; r < observation->rows; r++) {
        double pull = fabs(by_goodness.gradient[r]) < 1e-12 ? 0 : by_goodness.gradient[r];
        links[r] = bo_link(objective->weights + basis->link, objective->merit[observation->row + r]);
        objective->pulls[row + r] = pull * links[r].by_merit;
        gradient[basis->link + BO_BEND] += pull * links[r].by_bend;
        gradient[basis->link + BO_KNEE] += pull * links[r].by_knee;
    }
    if (!precision)
        return;
    if (objective->batched + by_goodness.rank > BATCH_ROOTS)
        flush_roots(objective, precision);
    for (size_t p = 0; p < by_goodness.rank; p++)
        add_root(objective, by_goodness.root[p], links, objective->features + row * basis->terms,
                 observation->rows);
}

void bo_objective_derivatives(struct bo_objective *objective, double *gradient, double *precision)
{
    const struct bo_prior *prior = objective->prior;
    size_t terms = objective->basis->terms;
    if (precision && objective->coupling)
        memcpy(precision, objective->coupling, terms * terms * sizeof *precision);
    else if (precision)
        memset(precision, 0, terms * terms * sizeof *precision);
    memcpy(gradient, objective->pressure, terms * sizeof *gradient);
    for (size_t first = 0; first < objective->observations->count; first = objective->end) {
        size_t rows = load_block(objective, first);
        for (size_t i = first; i < objective->end; i++)
            add_observation(objective, i, gradient, precision);
        float sum[BO_MAX_TERMS] = {0};
        cblas_sgemv(CblasRowMajor, CblasTrans, rows, terms, 1, objective->features, terms, objective->pulls,
                    1, 1, sum, 1);
        for (size_t k = 0; k < terms; k++)
            gradient[k] += sum[k];
    }
    if (!precision)
        return;
    flush_roots(objective, precision);
    /* The small factor outweighs single-precision rounding, which could leave the sum indefinite when the
     * answers repeat a few designs. */
    for (size_t k = 0; k < terms; k++)
        precision[k * terms + k] = (1 + 1e-5) * precision[k * terms + k] + 1 / bo_square(prior->sd[k]);
}
