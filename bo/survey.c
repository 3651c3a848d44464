/* Damped Gauss-Newton steps climb a relief's log posterior, with the workers' habits summed out. */
#include "survey.h"

#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_linalg.h>

#include "numeric.h"
#include "workers.h"

enum {
    BATCH_ROOTS = 256
};

static const size_t MOST_STEPS = 12;
static const size_t MOST_DAMPINGS = 6;
static const double FIRST_DAMPING = 10;
static const double TOLERANCE = 0.3;
static const double DEMAND_FADING = 0.2; /* with distance, as a share of a peak's steepness */

struct bo_survey {
    const struct bo_observations *observations;
    struct bo_workers *workers;
    size_t ground;
    float *designs;           /* rows x ground */
    double *goodness, *pulls; /* of every row; a pull is the log likelihood's derivative by its goodness */
    float *roots, *curvature; /* BATCH_ROOTS x unknowns, and the likelihood's unknowns x unknowns */
    double *factor;           /* of the precision, lower triangular */
};

struct bo_survey *bo_survey_alloc(const struct bo_basis *basis, const struct bo_relief *relief,
                                  const struct bo_observations *observations)
{
    struct bo_survey *survey = malloc(sizeof *survey);
    if (!survey)
        return NULL;
    size_t rows = observations->rows, ground = relief->ground, most = bo_relief_most_unknowns(relief);
    *survey = (struct bo_survey){observations,
                                 bo_workers_alloc(observations),
                                 ground,
                                 .designs = malloc(rows * ground * sizeof(float)),
                                 .goodness = malloc(rows * sizeof(double)),
                                 .pulls = malloc(rows * sizeof(double)),
                                 .roots = malloc(BATCH_ROOTS * most * sizeof(float)),
                                 .curvature = malloc(most * most * sizeof(float)),
                                 .factor = malloc(most * most * sizeof(double))};
    if (!survey->workers || !survey->designs || !survey->goodness || !survey->pulls || !survey->roots ||
        !survey->curvature || !survey->factor) {
        bo_survey_free(survey);
        return NULL;
    }
    for (size_t i = 0, row = 0; i < observations->count; i++)
        for (size_t r = 0; r < observations->items[i].rows; r++, row++) {
            double design[BO_MAX_PARAMETERS];
            float features[BO_MAX_TERMS];
            bo_observation_design(&observations->items[i], basis->shape.parameters, r, design);
            bo_basis_features(basis, design, features);
            memcpy(survey->designs + row * ground, features, ground * sizeof *features);
        }
    return survey;
}

void bo_survey_free(struct bo_survey *survey)
{
    if (!survey)
        return;
    bo_workers_free(survey->workers);
    free(survey->designs);
    free(survey->goodness);
    free(survey->pulls);
    free(survey->roots);
    free(survey->curvature);
    free(survey->factor);
    free(survey);
}

const float *bo_survey_design(const struct bo_survey *survey, size_t row)
{
    return survey->designs + row * survey->ground;
}

/* It leaves the goodness and the workers' judgement at this relief. */
static double log_posterior(struct bo_survey *survey, const struct bo_relief *relief)
{
    for (size_t r = 0; r < survey->observations->rows; r++)
        survey->goodness[r] = bo_relief_goodness(relief, bo_survey_design(survey, r), NULL);
    double value = bo_workers_judge(survey->workers, survey->goodness);
    for (size_t k = 0; k < relief->size; k++)
        value -= bo_square((relief->unknowns[k] - relief->mean[k]) / bo_relief_sd(relief, k)) / 2;
    return value;
}

static void by_goodness(const struct bo_survey *survey, size_t i, bool curved, struct bo_derivatives *out)
{
    const struct bo_observation *observation = &survey->observations->items[i];
    bo_likelihood_derivatives(observation, survey->goodness + observation->row,
                              bo_workers_weights(survey->workers, i), curved, out);
}

/* Write the log posterior's gradient, and keep the likelihood's curvature. */
static void take_derivatives(struct bo_survey *survey, const struct bo_relief *relief, double *gradient)
{
    const struct bo_observations *all = survey->observations;
    size_t size = relief->size, batched = 0;
    float sum[BO_MAX_TERMS] = {0}, row[BO_MAX_TERMS];
    memset(survey->curvature, 0, size * size * sizeof(float));
    for (size_t i = 0; i < all->count; i++) {
        struct bo_derivatives own;
        by_goodness(survey, i, true, &own);
        float *roots = memset(survey->roots + batched * size, 0, own.rank * size * sizeof(float));
        for (size_t r = 0; own.rank && r < all->items[i].rows; r++) {
            bo_relief_goodness(relief, bo_survey_design(survey, all->items[i].row + r), row);
            cblas_saxpy(size, own.gradient[r], row, 1, sum, 1);
            for (size_t p = 0; p < own.rank; p++)
                cblas_saxpy(size, own.root[p][r], row, 1, roots + p * size, 1);
        }
        batched += own.rank;
        if (batched + BO_MAX_RANK > BATCH_ROOTS || i + 1 == all->count) {
            cblas_ssyrk(CblasRowMajor, CblasLower, CblasTrans, size, batched, 1, survey->roots, size, 1,
                        survey->curvature, size);
            batched = 0;
        }
    }
    for (size_t k = 0; k < size; k++)
        gradient[k] = sum[k] - (relief->unknowns[k] - relief->mean[k]) / bo_square(bo_relief_sd(relief, k));
}

/* Factor the precision, with the prior's part multiplied by `damping`. The small share outweighs
 * single-precision rounding. */
static bool factor(struct bo_survey *survey, const struct bo_relief *relief, double damping)
{
    size_t size = relief->size;
    for (size_t k = 0; k < size * size; k++)
        survey->factor[k] = survey->curvature[k];
    for (size_t k = 0; k < size; k++)
        survey->factor[k * size + k] =
            (1 + 1e-5) * survey->factor[k * size + k] + damping / bo_square(bo_relief_sd(relief, k));
    gsl_matrix_view matrix = gsl_matrix_view_array(survey->factor, size, size);
    return !gsl_linalg_cholesky_decomp1(&matrix.matrix);
}

/* Take a step, damping it further until it gains. Returns the gain, or 0 if there is none. */
static double step(struct bo_survey *survey, struct bo_relief *relief, double value, double *damping)
{
    size_t size = relief->size;
    double gradient[BO_MAX_TERMS];
    gsl_matrix_view root = gsl_matrix_view_array(survey->factor, size, size);
    gsl_vector_view slope = gsl_vector_view_array(gradient, size);
    take_derivatives(survey, relief, gradient);
    for (size_t tries = 0; tries < MOST_DAMPINGS && factor(survey, relief, *damping); tries++) {
        struct bo_relief trial = *relief;
        gsl_vector_view moved = gsl_vector_view_array(trial.unknowns, size);
        gsl_linalg_cholesky_solve(&root.matrix, &slope.vector, &moved.vector);
        cblas_daxpy(size, 1, relief->unknowns, 1, trial.unknowns, 1);
        bo_relief_unpack(&trial);
        double gain = log_posterior(survey, &trial) - value;
        if (gain > 0) {
            *relief = trial;
            *damping = fmax(*damping / 3, 1);
            return gain;
        }
        *damping *= 5;
    }
    return 0;
}

static double climb(struct bo_survey *survey, struct bo_relief *relief, double damping)
{
    double value = log_posterior(survey, relief), gain = INFINITY;
    for (size_t taken = 0; taken < MOST_STEPS && gain > TOLERANCE; taken++) {
        gain = step(survey, relief, value, &damping);
        value += gain;
    }
    return value;
}

/* MacKay's update of the families' spreads, as if each had one more unknown of the usual size. */
static bool respread(struct bo_survey *survey, struct bo_relief *relief)
{
    size_t size = relief->size;
    gsl_matrix_view matrix = gsl_matrix_view_array(survey->factor, size, size);
    if (!factor(survey, relief, 1) || gsl_linalg_tri_invert(CblasLower, CblasNonUnit, &matrix.matrix))
        return false;
    double squares[BO_FAMILIES + 1] = {0}, determined[BO_FAMILIES + 1] = {0};
    for (size_t k = 0; k < size; k++) {
        double sd = cblas_dnrm2(size - k, survey->factor + k * size + k, size);
        squares[relief->family[k]] += bo_square(relief->unknowns[k] / relief->sd[k]);
        determined[relief->family[k]] += 1 - bo_square(sd / bo_relief_sd(relief, k));
    }
    for (size_t f = 0; f < BO_FAMILIES; f++)
        relief->spread[f] = sqrt((1 + squares[f]) / (1 + determined[f]));
    return true;
}

double bo_survey_fit(struct bo_survey *survey, struct bo_relief *relief)
{
    if (relief->peaks.count == 1) /* far from the mode, every worker would look careless */
        bo_workers_doubt(survey->workers, 0);
    climb(survey, relief, FIRST_DAMPING);
    bo_workers_doubt(survey->workers, survey->observations->count);
    if (!respread(survey, relief))
        return -INFINITY;
    double evidence = climb(survey, relief, 1);
    if (!factor(survey, relief, 1))
        return -INFINITY;
    for (size_t k = 0; k < relief->size; k++)
        evidence -= log(bo_relief_sd(relief, k) * survey->factor[k * relief->size + k]);
    return isfinite(evidence) ? evidence : -INFINITY;
}

/* The score test for a round bump at a design. */
static double demand(const struct bo_survey *survey, size_t n, const float *design)
{
    const struct bo_observations *all = survey->observations;
    double sum = 0, squares = 1e-9, fading = DEMAND_FADING * bo_square(bo_relief_narrowness(n));
    for (size_t i = 0; i < all->count; i++) {
        double pull = 0;
        for (size_t r = all->items[i].row; r < all->items[i].row + all->items[i].rows; r++) {
            double distance = 0;
            for (size_t j = 0; j < n; j++)
                distance += bo_square(design[j] - bo_survey_design(survey, r)[j]);
            pull += survey->pulls[r] * expf(-fading * distance);
        }
        sum += pull;
        squares += pull * pull;
    }
    return sum / sqrt(squares);
}

void bo_survey_demand(struct bo_survey *survey, const struct bo_relief *relief, const size_t *rows,
                      size_t count, double *demands)
{
    const struct bo_observations *all = survey->observations;
    log_posterior(survey, relief);
    for (size_t i = 0; i < all->count; i++) {
        struct bo_derivatives own;
        by_goodness(survey, i, false, &own);
        memcpy(survey->pulls + all->items[i].row, own.gradient, all->items[i].rows * sizeof(double));
    }
    for (size_t c = 0; c < count; c++)
        demands[c] = demand(survey, relief->peaks.parameters, bo_survey_design(survey, rows[c]));
}
