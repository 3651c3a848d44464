#include "web/body.h"

#include "common/limits.h"
#include "web/connections.h"
#include "web/routes.h"

/* About what jansson takes. */
enum {
    VALUE_BYTES = 48,
    CONTAINER_BYTES = 256
};

struct gauge {
    struct call *call;
    size_t depth, values, containers;
    bool in_string, escaped;
};

static void measure(struct gauge *gauge, char c)
{
    if (gauge->in_string) {
        gauge->in_string = gauge->escaped || c != '"';
        gauge->escaped = !gauge->escaped && c == '\\';
        return;
    }
    bool opens = c == '[' || c == '{';
    gauge->in_string = c == '"';
    gauge->values += opens || c == ',';
    gauge->containers += opens;
    gauge->depth += opens;
    gauge->depth -= gauge->depth > 0 && (c == ']' || c == '}');
}

static bool is_within_limits(const struct gauge *gauge, GError **error)
{
    if (gauge->depth > LIMIT_JSON_DEPTH)
        return FAIL(error, ERROR_MALFORMED, "The body is nested more than %d deep.", LIMIT_JSON_DEPTH);
    if (gauge->values > LIMIT_JSON_VALUES || gauge->containers > LIMIT_JSON_CONTAINERS)
        return FAIL(error, ERROR_TOO_LARGE,
                    "The body has more than %d values, or more than %d arrays and objects.",
                    LIMIT_JSON_VALUES, LIMIT_JSON_CONTAINERS);
    return true;
}

static size_t read_measured(void *buffer, size_t room, void *context)
{
    struct gauge *gauge = context;
    struct call *call = gauge->call;
    ssize_t size = call_read(call, buffer, room);
    for (ssize_t i = 0; i < size; i++) {
        measure(gauge, ((const char *)buffer)[i]);
        if (!is_within_limits(gauge, &call->error))
            return (size_t)-1;
    }
    return size;
}

bool body_read_json(struct call *call)
{
    json_error_t problem = {0};
    struct gauge gauge = {.call = call};
    call->body = call->request->http_body_length == 0
                     ? json_object()
                     : json_load_callback(read_measured, &gauge,
                                          JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &problem);
    if (call->error)
        return false;
    if (!call->body)
        return FAIL(&call->error, ERROR_MALFORMED, "The body is not JSON: %s, at line %d, column %d.",
                    problem.text, problem.line, problem.column);
    if (!json_is_object(call->body))
        return FAIL(&call->error, ERROR_MALFORMED, "The body must be a JSON object.");
    /* The workers' routes let go of it before they wait for anything. */
    return call->route->access == ACCESS_WORKER ||
           connections_hold(call->request->owner,
                            gauge.values * VALUE_BYTES + gauge.containers * CONTAINER_BYTES) ||
           FAIL(&call->error, ERROR_TOO_MANY, "Too many large requests are under way. Send this one again.");
}
