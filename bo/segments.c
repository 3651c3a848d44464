/* The segments of an audience. */
#include <stdlib.h>

#include "known.h"
#include "sample.h"
#include "tastes.h"

static const double SPREADS[BO_SPREADS] = {1, 0.45, 0.15};

static const size_t MOST_ROWS = 10000; /* of one segment */

/* With fewer answers for each parameter, a segment may only seem to agree with the crowd, so it can't settle.
 */
static const size_t LEAST_PROOF = 5;

static enum bo_status fit_segment(const struct bo_model *crowd, const struct bo_departure *departures,
                                  const struct bo_answers *answers, const bool *members,
                                  struct bo_model **model)
{
    struct bo_answers sample;
    struct bo_observations observations = {0};
    struct bo_posterior *taste;
    enum bo_status status = bo_answers_sample(answers, members, MOST_ROWS, &sample);
    if (!status) /* a classic round's median belongs to no one, so each answer speaks for itself */
        status = bo_observe(&sample, BO_ADAPTIVE, &observations);
    if (!status)
        status = bo_fit_known(departures, &observations, &taste);
    if (!status)
        status = bo_taste_model(crowd, taste, model);
    size_t heard = observations.count - observations.excluded;
    if (!status && heard < LEAST_PROOF * answers->parameters) {
        (*model)->foresight = 0;
        (*model)->unheard = heard == 0;
    }
    free(observations.items);
    free(sample.items);
    return status;
}

/* Leave out what came after the crowd's last observation, so that a classic round's slider holds still. */
static enum bo_status drop_open_round(struct bo_answers *view, enum bo_method method)
{
    if (method != BO_CLASSIC)
        return BO_OK;
    struct bo_observations all;
    enum bo_status status = bo_observe(view, method, &all);
    view->count = all.count ? all.items[all.count - 1].answer - view->items + 1 : 0;
    free(all.items);
    return status;
}

enum bo_status bo_fit_segments(const struct bo_model *crowd, const struct bo_answers *answers,
                               const int *segment_of, size_t segments, struct bo_model **models)
{
    if (answers->parameters != crowd->posterior->basis.shape.parameters || segments < 1 ||
        segments > BO_MAX_SEGMENTS)
        return BO_EINVAL;
    for (size_t w = 0; w < answers->workers; w++)
        if (segment_of[w] < -1 || segment_of[w] >= (int)segments)
            return BO_EINVAL;
    struct bo_answers settled = *answers;
    struct bo_departure departures[BO_SPREADS];
    struct bo_model *made[BO_MAX_SEGMENTS] = {0};
    bool *members = calloc(answers->workers + 1, sizeof *members);
    enum bo_status status = bo_departures_init(departures, crowd->posterior, SPREADS, BO_SPREADS);
    if (!status)
        status = members ? drop_open_round(&settled, crowd->method) : BO_ENOMEM;
    for (size_t s = 0; !status && s < segments; s++) {
        for (size_t w = 0; w < answers->workers; w++)
            members[w] = segment_of[w] == (int)s;
        status = fit_segment(crowd, departures, &settled, members, &made[s]);
    }
    for (size_t s = 0; s < segments; s++)
        if (status)
            bo_model_free(made[s]);
        else
            models[s] = made[s];
    bo_departures_clear(departures, BO_SPREADS);
    free(members);
    return status;
}
