#include "web/reply.h"

#include "web/connections.h"
#include "web/metrics.h"
#include "web/routes.h"

/* WebAssembly and workers are for the decoders of compressed 3D models. */
static const char content_policy[] =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' blob: data:; "
    "connect-src 'self' blob: data:; worker-src 'self' blob:; font-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'";

void reply_bytes(struct call *call, int status, const char *type, const void *data, size_t size)
{
    struct http_request *request = call->request;
    bool is_page = call->route && call->route->access == ACCESS_PAGE && !call->error;
    if (type)
        http_response_header(request, "content-type", type);
    http_response_header(request, "cache-control", is_page ? "no-cache" : "no-store");
    http_response_header(request, "content-security-policy", content_policy);
    /* Neither kind of route gives anything for a cookie alone. Joining checks the origin against the study's
     * list. */
    bool is_open = is_page || (call->route && call->route->access == ACCESS_WORKER);
    if (is_open)
        http_response_header(request, "access-control-allow-origin", "*");
    http_response_header(request, "cross-origin-resource-policy", is_open ? "cross-origin" : "same-origin");
    http_response_header(request, "referrer-policy", "same-origin");
    http_response_header(request, "x-content-type-options", "nosniff");
    call->replied = true;
    peer_of(request->owner)->is_members = call->caller.member;
    metrics_count(status, kore_time_ms() - call->began);

    /* While a refused body is discarded, say "connection: close" and leave the closing to the caller. */
    if (call->body_skipped)
        request->owner->flags |= CONN_CLOSE_EMPTY;
    http_response(request, status, data, size);
    if (call->body_skipped)
        request->owner->flags &= ~CONN_CLOSE_EMPTY;
}

static void reply_json_as(struct call *call, int status, const char *type, json_t *json)
{
    g_autofree char *text = json_dumps(json, JSON_COMPACT);
    json_decref(json);
    reply_bytes(call, status, type, text, strlen(text));
}

void reply_json(struct call *call, int status, json_t *json)
{
    reply_json_as(call, status, "application/json", json);
}

static void reply_result_as(struct call *call, int status)
{
    struct db_value json = db_field(call->result, 0, 0);
    if (json.data)
        reply_bytes(call, status, "application/json", json.data, json.size);
    else
        reply_pending(call);
}

void reply_result(struct call *call)
{
    reply_result_as(call, HTTP_STATUS_OK);
}

void reply_created(struct call *call)
{
    reply_result_as(call, HTTP_STATUS_CREATED);
}

void reply_created_with(struct call *call, const char *key, const char *secret)
{
    json_t *created = db_json(db_field(call->result, 0, 0));
    json_object_set_new(created, key, json_string(secret));
    reply_json(call, HTTP_STATUS_CREATED, created);
}

void reply_nothing(struct call *call)
{
    reply_bytes(call, HTTP_STATUS_NO_CONTENT, NULL, NULL, 0);
}

void reply_preflight(struct call *call)
{
    http_response_header(call->request, "access-control-allow-headers", "content-type");
    http_response_header(call->request, "access-control-max-age", "86400");
    reply_nothing(call);
}

void reply_pending(struct call *call)
{
    reply_json(call, HTTP_STATUS_ACCEPTED, json_pack("{ss}", "state", "pending"));
}

/* Kore knows neither of these. */
static const char *status_title(int status)
{
    if (status == ERROR_INVALID)
        return "Unprocessable Content";
    return status == ERROR_TOO_MANY ? "Too Many Requests" : http_status_text(status);
}

void reply_problem(struct call *call)
{
    int status = call->error->code;
    const char *detail = call->error->message;
    if (status >= ERROR_INTERNAL) {
        log_line("%s %s: %s; answered %d", http_method_text(call->request->method), call->route->path, detail,
                 status);
        detail = status == ERROR_UNAVAILABLE
                     ? "The database is unavailable or out of space. Send the request again."
                     : "The service failed. Its log has the cause.";
    }
    if (status == HTTP_STATUS_UNAUTHORIZED)
        http_response_header(call->request, "www-authenticate", "Bearer");
    const char *seconds = PQresultErrorField(call->result, PG_DIAG_MESSAGE_HINT);
    if (status == ERROR_TOO_MANY)
        http_response_header(call->request, "retry-after", seconds ? seconds : "1");
    reply_json_as(call, status, "application/problem+json",
                  json_pack("{ss ss si ss}", "type", "about:blank", "title", status_title(status), "status",
                            status, "detail", detail));
}

void reply_as_attachment(struct call *call, const char *study_name, bool simulated, const char *ending)
{
    enum {
        LONGEST_STEM = 120
    };
    g_autoptr(GString) name = g_string_new(NULL);
    for (const char *c = study_name; *c && name->len < LONGEST_STEM; c = g_utf8_next_char(c)) {
        gunichar letter = g_utf8_get_char(c);
        if (g_unichar_isalnum(letter) || g_unichar_ismark(letter))
            g_string_append_unichar(name, letter);
        else if (name->len > 0 && !g_str_has_suffix(name->str, "-"))
            g_string_append_c(name, '-');
    }
    g_string_truncate(name, name->len - g_str_has_suffix(name->str, "-"));
    g_string_append_printf(name, "%s%s%s", name->len ? "" : "study", simulated ? "-simulated" : "", ending);

    g_autofree char *ascii = g_str_to_ascii(name->str, "C");
    g_autofree char *escaped = g_uri_escape_string(name->str, NULL, false);
    g_strcanon(ascii, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".-", '_');
    g_autofree char *value =
        g_strdup_printf("attachment; filename=\"%s\"; filename*=UTF-8''%s", ascii, escaped);
    http_response_header(call->request, "content-disposition", value);
}
