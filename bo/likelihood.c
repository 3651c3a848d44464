#include "likelihood.h"

#include <string.h>

#include "numeric.h"

const struct bo_style bo_styles[BO_STYLES] = {
    {0.5, 1, 0.6, 2.2},
    {0.2, 0.6, 0.6, 2.2},  /* vague */
    {0.25, 1.8, 0.6, 2.2}, /* sharp */
    {0.05, 1, 2, 4.5},     /* quick to call a pair equal */
};

/* A rating is an ordered logit on this share of the right design's lead. */
static const double RATING_SCALE = 0.5;

/* The chances that what a worker sees falls below the lower and the upper cut of a rating. */
struct interval {
    double lower, upper;
};

static struct interval rating_interval(size_t rating, double lead, const struct bo_style *style)
{
    const double cuts[] = {-style->sure, -style->tie, style->tie, style->sure};
    double seen = style->precision * RATING_SCALE * lead;
    return (struct interval){rating == 1 ? 0 : bo_logistic(cuts[rating - 2] - seen),
                             rating == BO_RATINGS ? 1 : bo_logistic(cuts[rating - 1] - seen)};
}

static double rating_curvature(struct interval in)
{
    return in.lower * (1 - in.lower) + in.upper * (1 - in.upper);
}

/* Write each design's chance of being chosen, and return the log of the softmax's denominator. */
static double softmax(const double *goodness, size_t count, double precision, double *chances)
{
    double top = goodness[0], sum = 0;
    for (size_t k = 1; k < count; k++)
        top = goodness[k] > top ? goodness[k] : top;
    for (size_t k = 0; k < count; k++)
        sum += chances[k] = exp(precision * (goodness[k] - top));
    for (size_t k = 0; k < count; k++)
        chances[k] /= sum;
    return precision * top + log(sum);
}

double bo_normalize(double *logs, size_t count)
{
    return softmax(logs, count, 1, logs);
}

/* The chosen position lies between two designs, and is shared between them. */
struct chosen {
    size_t below;
    double share_above;
};

static struct chosen chosen(const struct bo_observation *observation)
{
    double place = observation->type == BO_MEDIAN ? 1 : observation->value * (BO_TICKS - 1);
    size_t below = fmin(place, observation->rows - 2);
    return (struct chosen){below, place - below};
}

double bo_likelihood(const struct bo_observation *observation, const double *goodness,
                     const struct bo_style *style)
{
    if (observation->type == BO_RATING) {
        struct interval in = rating_interval(observation->value, goodness[1] - goodness[0], style);
        return BO_RATINGS * (in.upper - in.lower);
    }
    double chances[BO_TICKS], precision = style->precision;
    struct chosen at = chosen(observation);
    double picked = (1 - at.share_above) * goodness[at.below] + at.share_above * goodness[at.below + 1];
    return observation->rows *
           exp(precision * picked - softmax(goodness, observation->rows, precision, chances));
}

/* A softmax's information is the covariance of goodness under its chances. Goodness varies smoothly along a
 * slider, so nearly all of that lies in the first few polynomials in the position, which are built here
 * orthonormal under `mass`, the chances times their weight. That spares the solver most of its work. */
static void choice_root(const double *mass, size_t count, struct bo_derivatives *out)
{
    double polynomials[BO_MAX_RANK + 1][BO_TICKS];
    for (size_t p = 0; p <= BO_MAX_RANK && p < count; p++) {
        double *next = polynomials[p], norm = 0;
        for (size_t k = 0; k < count; k++)
            next[k] = p ? polynomials[p - 1][k] * k : 1;
        for (size_t q = 0; q < p; q++) {
            double overlap = 0;
            for (size_t k = 0; k < count; k++)
                overlap += mass[k] * next[k] * polynomials[q][k];
            for (size_t k = 0; k < count; k++)
                next[k] -= overlap * polynomials[q][k];
        }
        for (size_t k = 0; k < count; k++)
            norm += mass[k] * next[k] * next[k];
        if (!(norm > 1e-9)) /* the mass sits on fewer designs than this degree needs */
            return;
        norm = sqrt(norm);
        for (size_t k = 0; k < count; k++) {
            next[k] /= norm;
            if (p)
                out->root[p - 1][k] = mass[k] * next[k];
        }
        out->rank = p;
    }
}

static void choice_derivatives(const struct bo_observation *observation, const double *goodness,
                               const double *weights, bool curved, struct bo_derivatives *out)
{
    double chances[BO_TICKS], mass[BO_TICKS] = {0};
    struct chosen at = chosen(observation);
    memset(out->gradient, 0, sizeof out->gradient);
    for (size_t c = 0; c < BO_STYLES; c++) {
        double pull = weights[c] * bo_styles[c].precision;
        softmax(goodness, observation->rows, bo_styles[c].precision, chances);
        for (size_t k = 0; k < observation->rows; k++) {
            out->gradient[k] -= pull * chances[k];
            mass[k] += pull * bo_styles[c].precision * chances[k];
        }
        out->gradient[at.below] += pull * (1 - at.share_above);
        out->gradient[at.below + 1] += pull * at.share_above;
    }
    if (curved)
        choice_root(mass, observation->rows, out);
}

static void rating_derivatives(const struct bo_observation *observation, const double *goodness,
                               const double *weights, bool curved, struct bo_derivatives *out)
{
    double slope = 0, curvature = 0;
    for (size_t c = 0; c < BO_STYLES; c++) {
        if (weights[c] < 1e-6) /* most workers' style is soon known */
            continue;
        double scale = bo_styles[c].precision * RATING_SCALE;
        struct interval in = rating_interval(observation->value, goodness[1] - goodness[0], &bo_styles[c]);
        slope += weights[c] * scale * (in.lower + in.upper - 1);
        curvature += weights[c] * scale * scale * rating_curvature(in);
    }
    out->gradient[0] = -slope;
    out->gradient[1] = slope;
    out->rank = curved && curvature > 1e-9;
    out->root[0][1] = sqrt(curvature);
    out->root[0][0] = -out->root[0][1];
}

void bo_likelihood_derivatives(const struct bo_observation *observation, const double *goodness,
                               const double weights[BO_STYLES], bool curved, struct bo_derivatives *out)
{
    out->rank = 0;
    if (observation->type == BO_RATING)
        rating_derivatives(observation, goodness, weights, curved, out);
    else
        choice_derivatives(observation, goodness, weights, curved, out);
}

void bo_choice_information(const double goodness[BO_TICKS], struct bo_derivatives *out)
{
    double chances[BO_TICKS];
    softmax(goodness, BO_TICKS, 1, chances);
    out->rank = 0;
    choice_root(chances, BO_TICKS, out);
}

/* A logistic curve averaged over a normal argument is close to one flattened by this factor. */
static double flattening(double sd)
{
    return 1 / sqrt(1 + M_PI / 8 * sd * sd);
}

double bo_rating_information(double mean, double sd)
{
    double lead = mean * flattening(RATING_SCALE * sd), information = 0;
    for (size_t rating = 1; rating <= BO_RATINGS; rating++) {
        struct interval in = rating_interval(rating, lead, bo_styles);
        information += (in.upper - in.lower) * rating_curvature(in);
    }
    return RATING_SCALE * RATING_SCALE * information;
}

double bo_share(double mean, double sd)
{
    return bo_logistic(RATING_SCALE * mean * flattening(RATING_SCALE * sd));
}
