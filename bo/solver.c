#include "solver.h"

#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_linalg.h>

#include "numeric.h"
#include "objective.h"

static const size_t MAX_STEPS = 60;
static const size_t MAX_HALVINGS = 12;
static const size_t YOUNG = 200; /* observations */

/* Gains in log posterior. A gain of 0.01 moves no prediction by more than a seventh of its own uncertainty;
 * a large study is allowed more, as its uncertainty is far below what matters. */
static const double TOLERANCE = 0.01;
static const double TOLERANCE_PER_OBSERVATION = 1e-4;
static const double ROUGH_TOLERANCE = 1;

/* The curvature costs most of a step and changes slowly, so it is kept until this much has been gained. */
static const double STALE = 2;
static const double STALE_PER_OBSERVATION = 0.01;
static const double STALE_GROWTH = 0.005;

struct solver {
    struct bo_posterior *posterior;
    struct bo_prior *prior; /* the objective's */
    struct bo_objective *objective;
    size_t observations;
    double *factor; /* of the precision, lower triangular */
    double gained;  /* since the factor was made */
    double value;
};

/* Write the Gauss-Newton step, and the gain that it promises. */
static enum bo_status newton_step(struct solver *solver, double *step, double *promise)
{
    size_t terms = solver->posterior->basis.terms;
    bool stale = solver->gained > STALE + STALE_PER_OBSERVATION * solver->observations;
    bo_objective_derivatives(solver->objective, step, stale ? solver->factor : NULL);
    if (stale) {
        gsl_matrix_view matrix = gsl_matrix_view_array(solver->factor, terms, terms);
        if (gsl_linalg_cholesky_decomp1(&matrix.matrix))
            return BO_ENUMERIC;
        solver->gained = 0;
        solver->posterior->factored = solver->observations;
    }
    cblas_dtrsv(CblasRowMajor, CblasLower, CblasNoTrans, CblasNonUnit, terms, solver->factor, terms, step, 1);
    *promise = cblas_ddot(terms, step, 1, step, 1) / 2;
    cblas_dtrsv(CblasRowMajor, CblasLower, CblasTrans, CblasNonUnit, terms, solver->factor, terms, step, 1);
    return isfinite(*promise) ? BO_OK : BO_ENUMERIC;
}

/* Take as much of the step as earns a fair share of its promise. Returns false if none does. */
static bool backtrack(struct solver *solver, const double *step, double promise)
{
    double *weights = solver->posterior->weights, trial[BO_MAX_TERMS];
    size_t terms = solver->posterior->basis.terms;
    for (size_t halvings = 0; halvings < MAX_HALVINGS; halvings++) {
        double length = ldexp(1, -(int)halvings);
        for (size_t k = 0; k < terms; k++)
            trial[k] = weights[k] + length * step[k];
        double value = bo_objective_value(solver->objective, trial);
        if (value > solver->value + 0.2 * length * promise) {
            memcpy(weights, trial, terms * sizeof *weights);
            solver->gained += halvings > 1 ? INFINITY : value - solver->value;
            solver->value = value;
            return true;
        }
    }
    bo_objective_value(solver->objective, weights);
    return false;
}

static enum bo_status climb(struct solver *solver, size_t steps, double tolerance)
{
    solver->value = bo_objective_value(solver->objective, solver->posterior->weights);
    tolerance += TOLERANCE_PER_OBSERVATION * solver->observations;
    for (size_t taken = 0; taken < steps; taken++) {
        double step[BO_MAX_TERMS], promise;
        enum bo_status status = newton_step(solver, step, &promise);
        if (status)
            return status;
        double before = solver->value;
        if (promise < tolerance || !backtrack(solver, step, promise) || solver->value - before < tolerance)
            break;
    }
    return isfinite(solver->value) ? BO_OK : BO_ENUMERIC;
}

/* Far from the mode, the link would bend to make up for wrong merits, and settle in a poor optimum. */
static enum bo_status climb_with_link_held(struct solver *solver)
{
    struct bo_prior *prior = solver->prior, released = *prior;
    for (size_t k = solver->posterior->basis.link; k < solver->posterior->basis.terms; k++) {
        prior->mean[k] = solver->posterior->weights[k];
        prior->sd[k] = 1e-6;
    }
    enum bo_status status = climb(solver, MAX_STEPS, ROUGH_TOLERANCE);
    *prior = released;
    solver->gained = INFINITY;
    return status;
}

/* Begin with the last fit's curvature if the study has hardly grown since. */
static void reuse_factor(struct solver *solver)
{
    const struct bo_posterior *posterior = solver->posterior;
    if (fabs((double)solver->observations - posterior->factored) >= STALE_GROWTH * solver->observations)
        return;
    for (size_t k = 0; k < posterior->basis.terms * posterior->basis.terms; k++)
        solver->factor[k] = posterior->factor[k];
    solver->gained = 0;
}

/* The mixture has a trap: an answer that surprises the model looks careless, is ignored, and so stays a
 * surprise. New answers are therefore first taken on trust: until the fit settles if they are most of the
 * study, and otherwise for one step while the study is young. */
static enum bo_status fit(struct solver *solver, struct bo_workers *workers)
{
    size_t known = solver->posterior->observed, count = solver->observations;
    enum bo_status status = BO_OK;
    reuse_factor(solver);
    if (known == count && solver->posterior->factored == count && count > 0)
        return climb(solver, 0, TOLERANCE); /* nothing is new, and a classic round's slider must not move */
    bo_workers_doubt(workers, known);
    if (count > 2 * known)
        status = climb_with_link_held(solver);
    else if (count > known && count < YOUNG)
        status = climb(solver, 1, TOLERANCE);
    bo_workers_doubt(workers, count);
    return status ? status : climb(solver, MAX_STEPS, TOLERANCE);
}

static enum bo_status solve(struct solver *solver, const double *coupling,
                            const struct bo_observations *observations, struct bo_verdict *verdicts)
{
    struct bo_posterior *posterior = solver->posterior;
    size_t terms = posterior->basis.terms;
    struct bo_workers *workers = bo_workers_alloc(observations);
    solver->objective = bo_objective_alloc(&posterior->basis, solver->prior, observations, workers);
    solver->observations = observations->count;
    solver->factor = calloc(terms * terms + 1, sizeof(double));
    solver->gained = INFINITY;
    enum bo_status status = workers && solver->objective && solver->factor ? BO_OK : BO_ENOMEM;
    if (!status) {
        bo_objective_couple(solver->objective, coupling);
        status = fit(solver, workers);
    }
    if (!status) {
        posterior->observed = observations->count;
        for (size_t i = 0; i < terms; i++)
            for (size_t j = 0; j <= i; j++)
                posterior->factor[i * terms + j] = solver->factor[i * terms + j];
        for (size_t w = 0; verdicts && w < observations->answers->workers; w++)
            verdicts[w] = bo_workers_verdict(workers, w);
    }
    free(solver->factor);
    bo_objective_free(solver->objective);
    bo_workers_free(workers);
    return status;
}

enum bo_status bo_solve(struct bo_posterior *posterior, const struct bo_observations *observations,
                        struct bo_verdict *verdicts)
{
    struct bo_prior prior = posterior->prior;
    return solve(&(struct solver){.posterior = posterior, .prior = &prior}, NULL, observations, verdicts);
}

enum bo_status bo_solve_under(struct bo_posterior *posterior, const double *mean, const double *precision,
                              const struct bo_observations *observations, double *value)
{
    struct bo_prior prior;
    for (size_t k = 0; k < posterior->basis.terms; k++) {
        prior.mean[k] = mean[k];
        prior.sd[k] = INFINITY;
    }
    struct solver solver = {.posterior = posterior, .prior = &prior};
    enum bo_status status = solve(&solver, precision, observations, NULL);
    *value = solver.value;
    return status;
}
