#include "known.h"

#include <string.h>

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_statistics_double.h>

#include "numeric.h"

/* Once the log evidence falls by this much, narrower spreads are left out. */
static const double HOPELESS = 6;

enum bo_status bo_fit_known(const struct bo_departure *departures, const struct bo_observations *observations,
                            struct bo_posterior **taste)
{
    struct bo_posterior *fits[BO_SPREADS] = {0};
    double evidence[BO_SPREADS];
    size_t levels = 0;
    enum bo_status status = BO_OK;
    for (; !status && levels < BO_SPREADS && (levels < 2 || evidence[levels - 1] > evidence[0] - HOPELESS);
         levels++) {
        status = bo_posterior_copy(levels ? fits[levels - 1] : departures->crowd, &fits[levels]);
        if (!status)
            status =
                bo_departure_fit(&departures[levels], observations, !levels, fits[levels], &evidence[levels]);
    }
    if (!status) {
        double weights[BO_MAX_TERMS] = {0};
        size_t likeliest = observations->count ? gsl_stats_max_index(evidence, 1, levels) : BO_SPREADS / 2;
        bo_normalize(evidence, levels);
        for (size_t l = 0; l < levels; l++)
            cblas_daxpy(departures->crowd->basis.terms, evidence[l], fits[l]->weights, 1, weights, 1);
        *taste = fits[likeliest];
        fits[likeliest] = NULL;
        memcpy((*taste)->weights, observations->count ? weights : departures->crowd->weights, sizeof weights);
        (*taste)->observed = departures->crowd->observed;
    }
    for (size_t l = 0; l < BO_SPREADS; l++)
        bo_posterior_free(fits[l]);
    return status;
}
