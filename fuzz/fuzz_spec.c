/* A study that is accepted can be given a model. */
#include "common/space.h"
#include "fuzz/support.h"
#include "web/body.h"
#include "web/spec.h"

static void expect_usable(const json_t *spec)
{
    static struct parameters parameters;
    static struct space space;
    parameters_read(json_object_get(spec, "parameters"), &parameters);
    g_assert(parameters.count > 0);
    g_assert(space_init(&space, &parameters, json_object_get(spec, "constraints"),
                        json_object_get(spec, "fixed")) == BO_OK);
    struct bo_model *model;
    g_assert(bo_model_alloc(&space.settings, &model) == BO_OK);
    json_auto_t *best = parameters_design(&parameters, bo_model_best(model));
    g_assert(json_object_size(best) == parameters.count);
    bo_model_free(model);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct call *call = fuzz_call(data, size);
    json_auto_t *assets = json_array();
    json_auto_t *spec = body_read_json(call) ? spec_read(fields_of(call), assets) : NULL;
    if (call->error)
        fuzz_expect_refusal(call->error);
    else
        expect_usable(spec);
    return 0;
}
