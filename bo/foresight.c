#include "foresight.h"

#include "numeric.h"

/* Random answers reach PROOF in about one study of twenty. Foresight is kept between 0 and MOST, so that a
 * crowd is judged by its recent answers. */
static const double PROOF = 3.5;
static const double MOST = 12;

static const size_t LATEST = 128; /* of a large batch, which is plenty */
static const double SLIP = 0.25;  /* the share of answers that the forecast leaves to chance */

/* A test tells a quarter less about the peak than an ordinary slider does. So tests wait until the draws'
 * peaks lie this near the best design, on average, and are then half of the sliders. */
static const double NARROW = 0.17;

/* A rating is set against the same one for swapped designs, so that a favourite rating proves nothing. */
static double likelihood_ratio(const struct bo_model *model, const struct bo_observation *observation)
{
    double goodness[BO_TICKS] = {0}, design[BO_MAX_PARAMETERS];
    for (size_t row = 0; row < observation->rows; row++) {
        bo_observation_design(observation, bo_model_space(model)->parameters, row, design);
        goodness[row] = bo_posterior_goodness(model->posterior, design);
    }
    double likelihood = bo_likelihood(observation, goodness, bo_styles);
    if (observation->type != BO_RATING)
        return likelihood;
    double swapped = bo_likelihood(observation, (double[]){goodness[1], goodness[0]}, bo_styles);
    return likelihood + swapped > 0 ? 2 * likelihood / (likelihood + swapped) : 1;
}

/* A classic round's median beats its slider's ends whoever answers, so it proves nothing. */
double bo_foresight_after(const struct bo_model *model, const struct bo_observations *observations)
{
    double foresight = model->foresight;
    size_t first = fmax(model->posterior->observed, (double)observations->count - LATEST);
    for (size_t i = first; i < observations->count; i++) {
        const struct bo_observation *observation = &observations->items[i];
        if (observation->excluded || observation->type == BO_MEDIAN)
            continue;
        double score = log(SLIP + (1 - SLIP) * likelihood_ratio(model, observation));
        foresight = bo_clamp(foresight + observation->weight * score, 0, MOST);
    }
    return foresight;
}

bool bo_crowd_proven(const struct bo_model *model)
{
    return model->foresight >= PROOF;
}

bool bo_test_due(const struct bo_model *model, const double *peaks, size_t count, gsl_rng *rng)
{
    const struct bo_space *space = bo_model_space(model);
    double distance = 0;
    for (size_t p = 0; p < count; p++)
        distance += bo_separation(space, model->best, peaks + p * space->parameters);
    return !bo_crowd_proven(model) && distance < NARROW * count && gsl_rng_uniform_int(rng, 2);
}
