/* What a study's model says beyond its best design: alternatives, whether to go on, and why. */
#include "bo/advice.h"
#include "common/limits.h"
#include "web/fields.h"
#include "web/handlers.h"
#include "web/reply.h"
#include "web/shares.h"

enum {
    FEWEST_MORE = 20 /* answers that an outlook is for, unless it is told */
};

static void send_alternatives(struct call *call)
{
    g_autoptr(Study) study = modelled_take(call);
    if (!study)
        return;
    g_autoptr(gsl_rng) rng = seeded_rng(study->seed, STREAM_ADVICE);
    double designs[BO_MAX_ALTERNATIVES * BO_MAX_PARAMETERS], chances[BO_MAX_ALTERNATIVES];
    size_t count = 0;
    if (study->fitted && !study_check(bo_alternatives(study->model, rng, &count, designs, chances),
                                      "look for alternatives", &call->error))
        return;
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(
            list, json_pack("{so sf}", "design",
                            parameters_design(&study->parameters, designs + i * study->parameters.count),
                            "chance", chances[i]));
    reply_json(call, HTTP_STATUS_OK, json_pack("{so}", "alternatives", list));
}

void advice_alternatives(struct call *call)
{
    modelled_load(call, send_alternatives);
}

static void send_outlook(struct call *call)
{
    g_autoptr(Study) study = modelled_take(call);
    if (!study)
        return;
    int64_t usual = study->unspent ? study->unspent : MAX(study->fitted / 2, FEWEST_MORE);
    json_int_t more = argument_integer(call, "more", usual, 1, LIMIT_ANSWERS);
    struct bo_outlook outlook;
    if (call->error || !study_outlook(study, more, &outlook, &call->error))
        return;
    struct bo_interval preferred = {outlook.share, outlook.low, outlook.high};
    double start[BO_MAX_PARAMETERS];
    parameters_start(&study->parameters, start);
    if (!shares_are_divided(call) || shares_add_up(call, bo_model_best(study->model), 1, start, &preferred))
        reply_json(call, HTTP_STATUS_OK,
                   json_pack("{sI sI sf sf sb sf sf sf}", "fitted", (json_int_t)study->fitted, "more", more,
                             "gain", outlook.gain, "shortfall", outlook.shortfall, "settled", outlook.settled,
                             "share", preferred.share, "low", preferred.low, "high", preferred.high));
}

void advice_outlook(struct call *call)
{
    shares_load(call, send_outlook);
}

static json_t *relevance_json(const struct parameter *p, const struct bo_relevance *relevance)
{
    if (p->type <= PARAMETER_INTEGER)
        return json_pack("{ss sf so so}", "name", p->name, "importance", relevance->importance, "low",
                         parameter_value(p, parameter_from_unit(p, relevance->low)), "high",
                         parameter_value(p, parameter_from_unit(p, relevance->high)));
    json_t *accepted = json_array();
    for (int level = 0; level <= p->max; level++)
        if (p->choices ? relevance->accepted >> level & 1
                       : level >= parameter_from_unit(p, relevance->low) &&
                             level <= parameter_from_unit(p, relevance->high))
            json_array_append_new(accepted, parameter_value(p, level));
    return json_pack("{ss sf so}", "name", p->name, "importance", relevance->importance, "accepted",
                     accepted);
}

static void send_explanation(struct call *call)
{
    g_autoptr(Study) study = modelled_take(call);
    struct bo_relevance each[BO_MAX_PARAMETERS];
    if (!study || !study_check(bo_explain(study->model, each), "explain the result", &call->error))
        return;
    json_t *ranked = json_array();
    for (size_t i = 0; i < study->parameters.count; i++) {
        size_t place = 0;
        for (size_t j = 0; j < i; j++)
            place += each[j].importance >= each[i].importance;
        json_array_insert_new(ranked, place, relevance_json(&study->parameters.at[i], &each[i]));
    }
    reply_json(call, HTTP_STATUS_OK,
               json_pack("{sI so so}", "fitted", (json_int_t)study->fitted, "best",
                         parameters_design(&study->parameters, bo_model_best(study->model)), "parameters",
                         ranked));
}

void advice_explanation(struct call *call)
{
    modelled_load(call, send_explanation);
}
