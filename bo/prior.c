#include "prior.h"

#include <string.h>

#include "link.h"
#include "numeric.h"

/* Goodness is in the units of a slider's softmax. The hill falls by STEEPNESS z^2 along each parameter, and
 * less beyond NOTICED parameters, since people attend to only so many. */
static const double STEEPNESS = 14;
static const double NOTICED = 12;

/* Standard deviations of the weights, as shares of the steepness. */
static const double LINEAR_SD = 0.45;
static const double SQUARE_SD = 0.3;
static const double HIGHER_SD = 0.3;
static const double SHARED_LINEAR_SD = 0.15;
static const double SHARED_SQUARE_SD = 0.2;
static const double PRODUCT_SD = 0.15;
static const double CHOICE_SD = 0.1;
static const double TILT_SD = 0.04;
static const double START_LEAD = 0.03; /* the mean of the start's level of a category */

static const double OFF_CENTRE = 6; /* widens the linear weights of a start near a limit */

static const double WAVE_AMPLITUDE = 1.3;
static const double WAVE_LENGTH = 0.6; /* with six parameters */
static const double PEAK_SD = 0.7;     /* a peak as it was found has the weight 1 */
static const double BEND_SD = 0.007;
static const double KNEE_SD = 3;

/* Standard deviations of the scales. */
static const double KIND_SPREAD = 0.8;
static const double RELEVANCE_SPREAD = 0.8;
static const double TERM_SPREAD = 0.4;

/* With more parameters, a short study cannot learn their products. */
static const size_t ALWAYS_COUPLED = 10;
static const size_t WAVES = 128;

/* A classic round says only that a design beats its slider's ends. A steep hill would explain that for any
 * design between them, and nothing would be learned; so the classic method begins with a gentle one. */
static const double CLASSIC_SCALES[BO_MAX_SCALES] = {
    [BO_SCALE_POWERS] = -0.8,   [BO_SCALE_POWERS + 1] = -2, [BO_SCALE_SHARED] = -0.8,
    [BO_SCALE_PRODUCTS] = -1.5, [BO_SCALE_WAVES] = -0.6,    [BO_SCALE_HILL] = -2.1,
    [BO_SCALE_CHOICES] = -0.8,
};

/* Few answers cannot tell a wave from a worker's whim, and waves that follow whims move the best design. */
static const double ADAPTIVE_SCALES[BO_MAX_SCALES] = {[BO_SCALE_WAVES] = -0.6};

const double *bo_prior_scales(enum bo_method method)
{
    return method == BO_CLASSIC ? CLASSIC_SCALES : ADAPTIVE_SCALES;
}

void bo_prior_narrow(struct bo_shape *shape)
{
    size_t n = shape->parameters, ordered = 0;
    memset(shape->coupled, 0, sizeof shape->coupled);
    for (size_t i = 0; i < n; i++)
        if (shape->space.axes[i].kind != BO_CATEGORY && ordered++ < ALWAYS_COUPLED)
            shape->coupled[ordered - 1] = i;
    shape->degree = 2;
    shape->peaks = 0;
    shape->couples = ordered <= ALWAYS_COUPLED ? ordered : 0;
    shape->waves = n <= BO_MAX_COUPLED ? WAVES : WAVES / 2;
    shape->roughness = 1 / (WAVE_LENGTH * sqrt(fmax(n, 3) / 6));
}

struct bo_shape bo_prior_shape(const struct bo_settings *settings)
{
    struct bo_shape shape = {.parameters = settings->parameters, .seed = settings->seed};
    bo_space_init(&shape.space, settings);
    for (size_t i = 0; i < shape.parameters; i++)
        shape.start[i] = settings->start ? settings->start[i] : 0.5;
    bo_prior_narrow(&shape);
    return shape;
}

size_t bo_scale_count(const struct bo_basis *basis)
{
    return BO_SCALE_KINDS + basis->shape.parameters + basis->link;
}

double bo_prior_steepness(size_t parameters)
{
    return STEEPNESS * fmin(1, NOTICED / parameters);
}

/* A term's default prior, and the scales that act on it. */
struct term {
    double mean, sd;
    enum bo_scale_kind kind;
    size_t first, second; /* parameters, each of which lends it `relevance` times its own */
    double relevance;
    bool on_hill; /* whether its mean is scaled too */
};

static struct term describe_choice(const struct bo_basis *basis, size_t k)
{
    const struct bo_shape *shape = &basis->shape;
    const struct bo_axis *axes = shape->space.axes;
    size_t i = 0, level = (k - basis->choices) / (1 + basis->tilts),
           tilt = (k - basis->choices) % (1 + basis->tilts);
    for (; axes[i].kind != BO_CATEGORY || level >= axes[i].levels; i++)
        level -= axes[i].kind == BO_CATEGORY ? axes[i].levels : 0;
    double steepness = bo_prior_steepness(shape->parameters);
    if (tilt)
        return (struct term){0,    steepness * TILT_SD, BO_SCALE_PRODUCTS, i, shape->coupled[tilt - 1], 0.5,
                             false};
    steepness = sqrt(steepness * STEEPNESS); /* among many parameters, a category stands out */
    double lead = level == bo_level(axes[i], shape->start[i]) ? steepness * START_LEAD : 0;
    return (struct term){lead, steepness * CHOICE_SD, BO_SCALE_CHOICES, i, i, 0.5, true};
}

/* Power p + 1 of an integer with two levels. They lie a half apart, and differ as a category's do. */
static struct term describe_switch(double steepness, size_t p, size_t i)
{
    double mean = p == 1 ? -4 * steepness * START_LEAD : 0;
    double sd = steepness * (p ? START_LEAD : 2 * M_SQRT2 * CHOICE_SD);
    return (struct term){mean, sd, p ? BO_SCALE_POWERS + p : BO_SCALE_CHOICES, i, i, 0.5, p == 1};
}

static struct term describe(const struct bo_basis *basis, size_t k)
{
    const struct bo_shape *shape = &basis->shape;
    size_t n = shape->parameters;
    double steepness = bo_prior_steepness(n);
    if (k < basis->shared) {
        size_t p = k / n, i = k % n;
        double sd = steepness * (p == 0 ? LINEAR_SD : p == 1 ? SQUARE_SD : HIGHER_SD);
        if (shape->space.axes[i].levels == 2)
            return describe_switch(steepness, p, i);
        if (p == 0)
            sd *= sqrt(1 + OFF_CENTRE * bo_square(shape->start[i] - 0.5));
        return (struct term){p == 1 ? -steepness : 0, sd, BO_SCALE_POWERS + p, i, i, 0.5, p == 1};
    }
    if (k < basis->products) {
        double share = k == basis->shared ? SHARED_LINEAR_SD : SHARED_SQUARE_SD;
        return (struct term){.sd = steepness * share, .kind = BO_SCALE_SHARED};
    }
    if (k < basis->choices) {
        size_t i = 1, j = k - basis->products;
        while (j >= i)
            j -= i++;
        double sd = steepness * PRODUCT_SD;
        return (struct term){0, sd, BO_SCALE_PRODUCTS, shape->coupled[i], shape->coupled[j], 0.5, false};
    }
    if (k < basis->peaks)
        return describe_choice(basis, k);
    if (k < basis->waves)
        return (struct term){.sd = PEAK_SD, .kind = BO_SCALE_PEAKS};
    return (struct term){.sd = WAVE_AMPLITUDE * sqrt(2.0 / shape->waves), .kind = BO_SCALE_WAVES};
}

/* The knee lies near the default hill's average over the cube. */
static void set_link(struct bo_prior *prior, const struct bo_basis *basis)
{
    size_t n = basis->shape.parameters, bend = basis->link + BO_BEND, knee = basis->link + BO_KNEE;
    prior->mean[bend] = 0;
    prior->sd[bend] = BEND_SD;
    prior->mean[knee] = 0;
    prior->sd[knee] = KNEE_SD;
    for (size_t i = 0; i < n; i++)
        if (basis->shape.space.axes[i].kind != BO_CATEGORY && basis->shape.space.axes[i].levels != 2)
            prior->mean[knee] -= bo_prior_steepness(n) * (1.0 / 12 + bo_square(basis->shape.start[i] - 0.5));
}

void bo_prior_init(struct bo_prior *prior, const struct bo_basis *basis, const double *scales)
{
    const double *relevance = scales + BO_SCALE_KINDS, *own = relevance + basis->shape.parameters;
    for (size_t k = 0; k < basis->link; k++) {
        struct term term = describe(basis, k);
        double lent = term.relevance * (relevance[term.first] + relevance[term.second]);
        prior->mean[k] = term.on_hill ? term.mean * exp(scales[BO_SCALE_HILL] + lent) : term.mean;
        prior->sd[k] = term.sd * exp(scales[term.kind] + lent + own[k]);
    }
    set_link(prior, basis);
}

void bo_prior_chain(const struct bo_prior *prior, const struct bo_basis *basis, const double *by_mean,
                    const double *by_log_sd, double *by_scales)
{
    double *relevance = by_scales + BO_SCALE_KINDS, *own = relevance + basis->shape.parameters;
    for (size_t k = 0; k < basis->link; k++) {
        struct term term = describe(basis, k);
        double by_hill = term.on_hill ? by_mean[k] * prior->mean[k] : 0;
        by_scales[BO_SCALE_HILL] += by_hill;
        by_scales[term.kind] += by_log_sd[k];
        relevance[term.first] += term.relevance * (by_hill + by_log_sd[k]);
        relevance[term.second] += term.relevance * (by_hill + by_log_sd[k]);
        own[k] += by_log_sd[k];
    }
}

double bo_scales_log_prior(const struct bo_basis *basis, const double *scales, double *gradient)
{
    size_t own = BO_SCALE_KINDS + basis->shape.parameters;
    double sum = 0;
    for (size_t s = 0; s < bo_scale_count(basis); s++) {
        double spread = s < BO_SCALE_KINDS ? KIND_SPREAD : s < own ? RELEVANCE_SPREAD : TERM_SPREAD;
        gradient[s] = -scales[s] / bo_square(spread);
        sum += gradient[s] * scales[s] / 2;
    }
    return sum;
}
