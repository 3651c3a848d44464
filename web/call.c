#include "web/call.h"

#include "web/access.h"
#include "web/body.h"
#include "web/intake.h"
#include "web/pool.h"
#include "web/reply.h"
#include "web/routes.h"
#include "web/wrong_secret.h"

static void call_free(struct http_request *request)
{
    struct call *call = request->hdlr_extra;
    pool_abandon(call->query);
    call_keep(call, NULL, NULL);
    json_decref(call->body);
    PQclear(call->result);
    g_clear_error(&call->error);
}

static void run_handler(struct call *call)
{
    if (call->request->method == HTTP_METHOD_OPTIONS)
        reply_preflight(call);
    else if (call->route->body != BODY_JSON || body_read_json(call))
        call->route->handler(call);
}

void call_open(struct http_request *request)
{
    struct call *call = http_state_create(request, sizeof *call, call_free);
    call->request = request;
    call->began = kore_time_ms();
    call->route = routes_find(request, call->ids, &call->error);
    if (call->route)
        routes_admit_body(call->route, request->http_body_length, &call->error);
    /* Kore reads no body after GET or DELETE, and would take one for the next request. */
    const char *length = call_header(call, "content-length");
    if (request->http_body_length == 0 && g_strcmp0(length, "0") != 0) {
        intake_skip_body(request);
        call->body_skipped = true;
    }
    call->next = run_handler;
    if (call->route && !call->error)
        access_check(call, run_handler);
    if (!call->suspended)
        call_resume(call);
}

int call_handle(struct http_request *request)
{
    struct call *call = request->hdlr_extra;
    if (!call)
        return KORE_RESULT_ERROR;
    if (!call->replied)
        request->owner->http_timeout = 0; /* Kore leaves the body's deadline running */
    while (!call->suspended && !call->error && call->next) {
        call_step *step = call->next;
        call->next = NULL;
        step(call);
    }
    if (!call->suspended)
        wrong_secret_count(call);
    if (call->suspended) {
        http_request_sleep(request);
        return KORE_RESULT_RETRY;
    }
    if (call->error && call->replied)
        return KORE_RESULT_ERROR; /* hanging up is the only way to say that a stream is incomplete */
    if (call->error)
        reply_problem(call);
    return KORE_RESULT_OK;
}

void call_suspend(struct call *call, call_step *then)
{
    call->suspended = true;
    call->next = then;
}

void call_resume(struct call *call)
{
    struct http_request *request = call->request;
    call->suspended = false;
    if (!(request->flags & (HTTP_REQUEST_COMPLETE | HTTP_REQUEST_DELETE))) {
        if (!call->error) {
            intake_accept_body(request);
            return; /* Kore wakes the request when its body is in */
        }
        intake_skip_body(request);
        call->body_skipped = true;
    }
    http_request_wakeup(request);
}

static void on_result(void *context, PGresult *result)
{
    struct call *call = context;
    PQclear(call->result);
    call->result = result;
    call->query = NULL;
    db_check(result, &call->error);
    call_resume(call);
}

void call_query(struct call *call, struct db_query *query, call_step *then)
{
    call_suspend(call, then);
    call->query = pool_submit(query, on_result, call);
}

void call_keep(struct call *call, void *state, GDestroyNotify free_state)
{
    if (call->state)
        call->free_state(call->state);
    call->state = state;
    call->free_state = free_state;
}

const char *call_header(const struct call *call, const char *name)
{
    const char *value;
    return http_request_header(call->request, name, &value) ? value : NULL;
}

char *call_argument(const struct call *call, const char *name)
{
    const char *query = call->request->query_string;
    GUriParamsIter arguments;
    g_uri_params_iter_init(&arguments, query ? query : "", -1, "&", G_URI_PARAMS_NONE);
    for (char *key, *value; g_uri_params_iter_next(&arguments, &key, &value, NULL); g_free(value)) {
        bool found = g_str_equal(key, name);
        g_free(key);
        if (found)
            return value;
    }
    return NULL;
}

ssize_t call_read(struct call *call, void *buffer, size_t room)
{
    ssize_t size = call->request->http_body_length == 0 ? 0 : http_body_read(call->request, buffer, room);
    if (size < 0)
        error_set(&call->error, ERROR_INTERNAL, "could not read the body back from disk");
    return size;
}
