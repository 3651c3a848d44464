/* Questions to a study's latest model. */
#include "web/designs.h"
#include "web/handlers.h"
#include "web/modelled.h"
#include "web/reply.h"

enum {
    MOST_DESIGNS = 5000,
    USUAL_SUGGESTIONS = 9,
    MOST_SUGGESTIONS = 24
};

static void add_shares(json_t *reply, const Model *model, const double *mean, const double *sd, size_t count)
{
    json_t *share = json_array(), *low = json_array(), *high = json_array();
    for (size_t i = 0; i < count; i++) {
        struct bo_interval interval = bo_share_interval(model, mean[i], sd[i]);
        json_array_append_new(share, json_real(interval.share));
        json_array_append_new(low, json_real(interval.low));
        json_array_append_new(high, json_real(interval.high));
    }
    json_object_update_new(reply,
                           json_pack("{so so so}", "share", share, "share_low", low, "share_high", high));
}

static void predict(struct call *call)
{
    g_autoptr(Study) study = modelled_take(call);
    if (!study)
        return;
    struct fields body = fields_of(call);
    FIELDS_ALLOW(body, "designs", "against");
    const json_t *given = field_array(body, "designs", MOST_DESIGNS);
    if (!given)
        field_refuse(body, "designs", "is missing");
    size_t count = json_array_size(given), n = study->parameters.count;
    g_autoptr(GArray) room = g_array_sized_new(false, false, sizeof(double), count * (n + 2) + 1);
    double *designs = (double *)room->data, *mean = designs + count * n, *sd = mean + count,
           against[BO_MAX_PARAMETERS];
    for (size_t i = 0; i < count && !call->error; i++) {
        char key[32];
        g_snprintf(key, sizeof key, "designs[%zu]", i);
        design_read(body, key, json_array_get(given, i), &study->parameters, designs + i * n);
    }
    json_t *rival = field_any(body, "against");
    if (rival)
        design_read(body, "against", rival, &study->parameters, against);
    if (call->error ||
        !study_check(bo_model_predict(study->model, designs, count, rival ? against : NULL, mean, sd),
                     "predict", &call->error))
        return;
    json_t *reply = json_pack("{so so}", "mean", json_numbers(mean, count), "sd", json_numbers(sd, count));
    if (rival)
        add_shares(reply, study->model, mean, sd, count);
    reply_json(call, HTTP_STATUS_OK, reply);
}

void goodness_predict(struct call *call)
{
    modelled_load(call, predict);
}

static void suggest(struct call *call)
{
    g_autoptr(Study) study = modelled_take(call);
    if (!study)
        return;
    struct fields body = fields_of(call);
    FIELDS_ALLOW(body, "locks", "count", "seed");
    size_t count = field_integer(body, "count", USUAL_SUGGESTIONS, 1, MOST_SUGGESTIONS);
    g_autoptr(gsl_rng) rng = study_rng(study, field_integer(body, "seed", g_random_int(), 0, UINT32_MAX));
    double locks[BO_MAX_PARAMETERS], designs[MOST_SUGGESTIONS * BO_MAX_PARAMETERS];
    double mean[MOST_SUGGESTIONS], sd[MOST_SUGGESTIONS];
    design_read_partly(body, "locks", &study->parameters, locks);
    enum bo_status status = call->error ? BO_OK : bo_suggest(study->model, locks, rng, count, designs);
    if (status == BO_EINVAL)
        field_refuse(body, "locks", "the study's constraints allow no design with these values");
    if (call->error || !study_check(status, "suggest", &call->error) ||
        !study_check(bo_model_predict(study->model, designs, count, NULL, mean, sd), "predict", &call->error))
        return;
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        json_t *design = parameters_design(&study->parameters, designs + i * study->parameters.count);
        json_object_update(design, field_any(body, "locks")); /* to the last digit */
        json_array_append_new(list, design);
    }
    reply_json(call, HTTP_STATUS_OK,
               json_pack("{so so}", "designs", list, "mean", json_numbers(mean, count)));
}

void goodness_suggest(struct call *call)
{
    modelled_load(call, suggest);
}

static void add_array(void *arrays, const char *name, const double *values, size_t count)
{
    json_object_set_new(arrays, name, json_numbers(values, count));
}

static void send_model(struct call *call)
{
    g_autoptr(Study) study = modelled_take(call);
    json_auto_t *arrays = json_object();
    if (study &&
        study_check(bo_model_export(study->model, add_array, arrays), "export the model", &call->error))
        reply_json(call, HTTP_STATUS_OK,
                   json_pack("{sI sO so sO}", "fitted", (json_int_t)study->fitted, "parameters",
                             study->parameters_json, "best",
                             parameters_design(&study->parameters, bo_model_best(study->model)), "arrays",
                             arrays));
}

void goodness_model(struct call *call)
{
    modelled_load(call, send_model);
}
