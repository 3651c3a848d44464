/* A body is taken just when jansson takes it and it is within the limit of depth. */
#include "common/limits.h"
#include "fuzz/support.h"
#include "web/body.h"

static size_t depth_of(json_t *json)
{
    size_t deepest = 0;
    for (size_t i = 0; i < json_array_size(json); i++) {
        size_t depth = depth_of(json_array_get(json, i));
        deepest = MAX(deepest, depth);
    }
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        size_t depth = depth_of(json_object_iter_value(at));
        deepest = MAX(deepest, depth);
    }
    return deepest + (json_is_array(json) || json_is_object(json));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct call *call = fuzz_call(data, size);
    json_auto_t *plain =
        json_loadb((const char *)data, size, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, NULL);
    bool is_good = size == 0 || (json_is_object(plain) && depth_of(plain) <= LIMIT_JSON_DEPTH);
    g_assert(body_read_json(call) == is_good);
    if (!is_good)
        fuzz_expect_refusal(call->error);
    return 0;
}
