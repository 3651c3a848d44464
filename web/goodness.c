/* Questions to a study's latest model. */
#include "common/study.h"
#include "web/designs.h"
#include "web/handlers.h"
#include "web/reply.h"

enum {
    MOST_DESIGNS = 5000,
    USUAL_SUGGESTIONS = 9,
    MOST_SUGGESTIONS = 24
};

/* The standard normal's 95th percentile, for a 90% interval. */
static const double Z_90 = 1.6448536269514722;

static void with_model(struct call *call, call_step *then)
{
    call_query(call, DB_QUERY("load_study", db_pass_integer(call->ids[0])), then);
}

/* The study that with_model loaded. With NULL, the call has been dealt with. */
static struct study *take_study(struct call *call)
{
    g_autoptr(Study) study = study_read(call->result, &call->error);
    if (!study || !study->is_stale)
        return g_steal_pointer(&study);
    call_query(call, DB_QUERY("refit_afresh", db_pass_integer(call->ids[0])), reply_pending);
    return NULL;
}

static void add_shares(json_t *reply, const double *mean, const double *sd, size_t count)
{
    json_t *share = json_array(), *low = json_array(), *high = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(share, json_real(bo_share(mean[i], sd[i])));
        json_array_append_new(low, json_real(bo_share(mean[i] - Z_90 * sd[i], 0)));
        json_array_append_new(high, json_real(bo_share(mean[i] + Z_90 * sd[i], 0)));
    }
    json_object_update_new(reply,
                           json_pack("{so so so}", "share", share, "share_low", low, "share_high", high));
}

static void predict(struct call *call)
{
    g_autoptr(Study) study = take_study(call);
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
        add_shares(reply, mean, sd, count);
    reply_json(call, HTTP_STATUS_OK, reply);
}

void goodness_predict(struct call *call)
{
    with_model(call, predict);
}

static void suggest(struct call *call)
{
    g_autoptr(Study) study = take_study(call);
    if (!study)
        return;
    struct fields body = fields_of(call);
    FIELDS_ALLOW(body, "locks", "count", "seed");
    size_t count = field_integer(body, "count", USUAL_SUGGESTIONS, 1, MOST_SUGGESTIONS);
    g_autoptr(gsl_rng) rng = study_rng(study, field_integer(body, "seed", g_random_int(), 0, UINT32_MAX));
    double locks[BO_MAX_PARAMETERS], designs[MOST_SUGGESTIONS * BO_MAX_PARAMETERS];
    double mean[MOST_SUGGESTIONS], sd[MOST_SUGGESTIONS];
    design_read_partly(body, "locks", &study->parameters, locks);
    if (call->error ||
        !study_check(bo_suggest(study->model, locks, rng, count, designs), "suggest", &call->error) ||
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
    with_model(call, suggest);
}

static void add_array(void *arrays, const char *name, const double *values, size_t count)
{
    json_object_set_new(arrays, name, json_numbers(values, count));
}

static void send_model(struct call *call)
{
    g_autoptr(Study) study = take_study(call);
    json_auto_t *arrays = json_object();
    if (study &&
        study_check(bo_model_export(study->model, add_array, arrays), "export the model", &call->error))
        reply_json(call, HTTP_STATUS_OK,
                   json_pack("{sI sO sO}", "fitted", (json_int_t)study->fitted, "parameters",
                             study->parameters_json, "arrays", arrays));
}

void goodness_model(struct call *call)
{
    with_model(call, send_model);
}
