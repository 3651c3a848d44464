#include "founders.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <gsl/gsl_cblas.h>

static const size_t POWER_STEPS = 30;

void bo_find_outsiders(const struct bo_mixture *mixture, bool *founders)
{
    bo_panel_judge(mixture->panel, NULL);
    for (size_t w = 0; w < mixture->panel->size; w++) {
        double chances[BO_KINDS];
        founders[w] = bo_mixture_place(mixture, w, chances) >= mixture->count &&
                      !(bo_workers_verdict(mixture->panel->workers, w).doubts & ~BO_DOUBT_UNLIKE_CROWD);
    }
}

/* Add to each member's row the gradient of their log likelihood: how they would have the taste move. */
static void add_pulls(const struct bo_mixture *mixture, const struct bo_posterior *taste, const bool *members,
                      float *pulls)
{
    const struct bo_observations *all = &mixture->panel->observations;
    size_t terms = taste->basis.terms;
    bo_panel_judge(mixture->panel, taste);
    for (size_t i = 0; i < all->count; i++) {
        size_t worker = all->items[i].answer->worker;
        float rows[BO_TICKS * BO_MAX_TERMS];
        struct bo_derivatives by_goodness;
        if (!members[worker] || !bo_panel_derivatives(mixture->panel, i, taste, rows, &by_goodness))
            continue;
        for (size_t r = 0; r < all->items[i].rows; r++)
            cblas_saxpy(terms, by_goodness.gradient[r], rows + r * terms, 1, pulls + worker * terms, 1);
    }
}

static void to_unit_length(float *row, size_t terms)
{
    cblas_sscal(terms, 1 / (cblas_snrm2(terms, row, 1) + 1e-20F), row, 1);
}

/* Measure pulls in departures, and give each the same length, so that no one worker decides the question. The
 * part along the taste itself is dropped: it tells only who is sharper. */
static void standardize(const struct bo_mixture *mixture, const struct bo_posterior *taste, float *pulls)
{
    size_t terms = taste->basis.terms;
    const double *sd = mixture->departure->sd;
    float sharper[BO_MAX_TERMS] = {0};
    for (size_t k = 0; k < taste->basis.link; k++)
        sharper[k] = taste->weights[k] / sd[k];
    to_unit_length(sharper, terms);
    for (float *pull = pulls; pull < pulls + mixture->panel->size * terms; pull += terms) {
        for (size_t k = 0; k < terms; k++)
            pull[k] *= k < taste->basis.link ? sd[k] : 0;
        cblas_saxpy(terms, -cblas_sdot(terms, pull, 1, sharper, 1), sharper, 1, pull, 1);
        to_unit_length(pull, terms);
    }
}

/* Write each row's place along the rows' principal axis, found by power iteration. */
static void project(const float *rows, size_t count, size_t terms, float *places)
{
    float axis[BO_MAX_TERMS];
    for (size_t w = 0; w < count; w++)
        places[w] = sin(w + 1.0); /* any start will do that follows no pattern of the workers */
    for (size_t step = 0; step < POWER_STEPS; step++) {
        cblas_sgemv(CblasRowMajor, CblasTrans, count, terms, 1, rows, terms, places, 1, 0, axis, 1);
        to_unit_length(axis, terms);
        cblas_sgemv(CblasRowMajor, CblasNoTrans, count, terms, 1, rows, terms, axis, 1, 0, places, 1);
    }
}

enum bo_status bo_find_faction(const struct bo_mixture *mixture, size_t taste, bool *founders)
{
    size_t size = mixture->panel->size, terms = mixture->tastes[taste]->basis.terms;
    float *pulls = calloc(size * terms + 1, sizeof *pulls), *places = calloc(size + 1, sizeof *places);
    enum bo_status status = pulls && places ? BO_OK : BO_ENOMEM;
    if (!status) {
        for (size_t w = 0; w < size; w++)
            founders[w] = bo_mixture_place(mixture, w, (double[BO_KINDS]){0}) == taste;
        add_pulls(mixture, mixture->tastes[taste], founders, pulls);
        standardize(mixture, mixture->tastes[taste], pulls);
        project(pulls, size, terms, places);
        double lean = 0;
        for (size_t w = 0; w < size; w++)
            lean += (places[w] > 0) - (places[w] < 0);
        for (size_t w = 0; w < size; w++)
            founders[w] = lean > 0 ? places[w] < 0 : places[w] > 0;
    }
    free(pulls);
    free(places);
    return status;
}
