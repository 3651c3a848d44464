/* Questions to a study's latest model. */
#include "web/designs.h"
#include "web/handlers.h"
#include "web/modelled.h"
#include "web/reply.h"

enum {
    USUAL_SUGGESTIONS = 9,
    MOST_SUGGESTIONS = 24
};

static void suggest(struct call *call)
{
    g_autoptr(Study) study = modelled_take(call);
    if (!study)
        return;
    struct fields body = fields_of(call);
    FIELDS_ALLOW(body, "locks", "count", "seed");
    size_t count = field_integer(body, "count", USUAL_SUGGESTIONS, 1, MOST_SUGGESTIONS);
    g_autoptr(gsl_rng) rng =
        seeded_rng(study->seed, field_integer(body, "seed", g_random_int(), 0, UINT32_MAX));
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
