#include "conduct.h"

#include <stdlib.h>

#include <gsl/gsl_randist.h>

#include "likelihood.h"
#include "numeric.h"

static const double IDLE_LAPSE = 0.03; /* how often an idle worker does something else */
static const double IDLE_REACH = 0.04; /* how far an idle worker's handle strays */
static const double LOOKED = 0.25;     /* a handle that covered this much of the slider was not left alone */

/* No one can take in a task this quickly. Being slow or unsteady counts for nothing either way. */
static const double HASTY_MS[] = {[BO_SLIDER] = 500, [BO_PAIR] = 300};
static const double HASTY_ODDS = 16;        /* of one hasty answer, between a worker who rushes and others */
static const double UNHURRIED_ODDS = 0.2;   /* likewise of any other answer */
static const double CARELESS_RUSHING = 0.5; /* the shares of workers who rush */
static const double EARNEST_RUSHING = 0.002;

/* An earnest worker's second answer to a slider lies this near the first, or else anywhere. That is often,
 * since the designs on an adaptive slider are chosen to look equally good. */
static const double REPEAT_SPREAD = 0.1;
static const double REPEAT_ANYWHERE = 0.6;
static const double LEAD_SPREAD = 5; /* of pairs, for a worker who sees differences in them */
static const double WAVERING =
    0.1; /* the share of workers who see none, and so need not agree with themselves */

/* Log likelihood ratios that raise a doubt, and that prove it. A habit is proven only over many answers, and
 * calling every pair equal over more still, since the pairs may be so. */
static const double SUSPECT = 2;
static const double PROOF = 4.6;
static const double HABIT_SHARE = 0.9;
static const size_t HABIT_ANSWERS = 12;
static const size_t HABIT_TIES = 40;

/* Evidence for one habit. */
struct streak {
    size_t chances, hits;
    double evidence;
};

struct record {
    struct streak hasty, unmoved, same_position, same_rating[BO_RATINGS];
    const struct bo_answer *last_slider;
    double steady_sliders, steady_ratings; /* evidence that repeats agree */
    double wavering;                       /* evidence that ratings are those of equal designs */
};

/* Log likelihoods, relative to a random answer's. */
struct tables {
    double idle[2];                       /* of a rating: another one, and the worker's usual */
    double equal[BO_RATINGS];             /* of a rating of equal designs */
    double again[BO_RATINGS][BO_RATINGS]; /* of a second rating, given the first */
};

static double rating_likelihood(size_t index, double lead)
{
    struct bo_observation rating = {.type = BO_RATING, .value = index + 1};
    return bo_likelihood(&rating, (double[]){0, lead}, bo_styles);
}

static double idle_evidence(double likelihood)
{
    return log(IDLE_LAPSE + (1 - IDLE_LAPSE) * likelihood);
}

static struct tables tabulate(void)
{
    struct tables tables = {.idle = {idle_evidence(0), idle_evidence(BO_RATINGS)}};
    for (size_t first = 0; first < BO_RATINGS; first++) {
        double joint[BO_RATINGS] = {0}, alone = 0;
        for (int node = -6; node <= 6; node++) { /* the normal distribution of leads, by quadrature */
            double lead = LEAD_SPREAD * node / 2,
                   mass = gsl_ran_gaussian_pdf(lead, LEAD_SPREAD) * rating_likelihood(first, lead);
            alone += mass;
            for (size_t second = 0; second < BO_RATINGS; second++)
                joint[second] += mass * rating_likelihood(second, lead);
        }
        for (size_t second = 0; second < BO_RATINGS; second++)
            tables.again[first][second] = log(joint[second] / alone);
        tables.equal[first] = log(rating_likelihood(first, 0));
    }
    return tables;
}

static void note(struct streak *streak, double evidence)
{
    streak->chances++;
    streak->hits += evidence > 0;
    streak->evidence += evidence;
}

/* Whether two answers chose much the same design, which an earnest worker may do at one position. */
static bool same_choice(const struct bo_answer *a, const struct bo_answer *b, size_t n)
{
    double chosen[BO_MAX_PARAMETERS], other[BO_MAX_PARAMETERS], middle[BO_MAX_PARAMETERS];
    bo_slider_design(&a->task, n, a->value, chosen);
    bo_slider_design(&b->task, n, b->value, other);
    bo_slider_design(&a->task, n, 0.5, middle);
    return bo_distance(chosen, other, n) <= 0.3 * bo_distance(a->task.points, middle, n);
}

static void note_slider(struct record *record, const struct bo_answer *answer, size_t n)
{
    double still = gsl_ran_gaussian_pdf(answer->value - answer->task.start, IDLE_REACH);
    note(&record->unmoved, idle_evidence(answer->explored > LOOKED ? 0 : still));

    /* Classic sliders all begin at the best design, so one position is often right. */
    const struct bo_answer *last = record->last_slider;
    if (last && !answer->task.round && !same_choice(answer, last, n))
        note(&record->same_position,
             idle_evidence(gsl_ran_gaussian_pdf(answer->value - last->value, IDLE_REACH)));
    record->last_slider = answer;

    if (!isnan(answer->earlier)) {
        double near = gsl_ran_gaussian_pdf(answer->value - answer->earlier, REPEAT_SPREAD);
        record->steady_sliders += log(REPEAT_ANYWHERE + (1 - REPEAT_ANYWHERE) * near);
    }
}

static void note_rating(struct record *record, const struct bo_answer *answer, const struct tables *tables)
{
    size_t index = answer->value - 1;
    for (size_t r = 0; r < BO_RATINGS; r++)
        note(&record->same_rating[r], tables->idle[r == index]);
    record->wavering += tables->equal[index];
    if (!isnan(answer->earlier))
        record->steady_ratings += tables->again[(size_t)answer->earlier - 1][index];
}

/* log(share exp(a) + (1 - share) exp(b)) */
static double log_mix(double share, double a, double b)
{
    double top = fmax(a, b);
    return top + log(share * exp(a - top) + (1 - share) * exp(b - top));
}

static unsigned doubt(const struct streak *streak, enum bo_doubt reason, size_t to_prove)
{
    if (streak->evidence < 2 * SUSPECT || streak->hits < HABIT_SHARE / 2 * streak->chances)
        return 0;
    bool proven = streak->hits >= to_prove && streak->hits >= HABIT_SHARE * streak->chances;
    return reason | (proven ? BO_DOUBT_PROVEN : 0);
}

static struct bo_conduct conclude(const struct record *record)
{
    double haste = record->hasty.evidence, one_rating = record->same_rating[0].evidence;
    for (size_t r = 1; r < BO_RATINGS; r++)
        one_rating = log_mix(1.0 / (r + 1), record->same_rating[r].evidence, one_rating);
    struct bo_conduct conduct = {
        .idle = log_mix(0.8, record->unmoved.evidence, record->same_position.evidence) + one_rating,
        .own_way = record->steady_sliders + log_mix(WAVERING, record->wavering, record->steady_ratings),
        .repeats = record->steady_sliders + record->steady_ratings,
        .pace = log_mix(EARNEST_RUSHING, haste, 0) - log_mix(CARELESS_RUSHING, haste, 0),
        .doubts = doubt(&record->hasty, BO_DOUBT_HASTY, HABIT_ANSWERS) |
                  doubt(&record->unmoved, BO_DOUBT_UNMOVED, HABIT_ANSWERS) |
                  doubt(&record->same_position, BO_DOUBT_ALIKE, HABIT_ANSWERS),
    };
    for (size_t r = 0; r < BO_RATINGS; r++)
        conduct.doubts |=
            doubt(&record->same_rating[r], BO_DOUBT_ALIKE, r == BO_RATINGS / 2 ? HABIT_TIES : HABIT_ANSWERS);
    if (conduct.own_way < -SUSPECT)
        conduct.doubts |= BO_DOUBT_INCONSISTENT | (conduct.own_way < -PROOF ? BO_DOUBT_PROVEN : 0);
    return conduct;
}

struct bo_conduct *bo_conduct_alloc(const struct bo_answers *answers)
{
    struct record *records = calloc(answers->workers + 1, sizeof *records);
    struct bo_conduct *conduct = records ? calloc(answers->workers + 1, sizeof *conduct) : NULL;
    struct tables tables = tabulate();
    for (size_t i = 0; conduct && i < answers->count; i++) {
        const struct bo_answer *answer = &answers->items[i];
        struct record *record = &records[answer->worker];
        if (!isnan(answer->elapsed_ms))
            note(&record->hasty,
                 log(answer->elapsed_ms < HASTY_MS[answer->task.type] ? HASTY_ODDS : UNHURRIED_ODDS));
        if (answer->task.type == BO_SLIDER)
            note_slider(record, answer, answers->parameters);
        else
            note_rating(record, answer, &tables);
    }
    for (size_t w = 0; conduct && w < answers->workers; w++)
        conduct[w] = conclude(&records[w]);
    free(records);
    return conduct;
}
