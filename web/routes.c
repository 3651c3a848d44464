#include "web/routes.h"

#include "common/disk.h"
#include "common/limits.h"
#include "web/handlers.h"

enum {
    GET = HTTP_METHOD_GET,
    POST = HTTP_METHOD_POST,
    PUT = HTTP_METHOD_PUT,
    PATCH = HTTP_METHOD_PATCH,
    DELETE = HTTP_METHOD_DELETE
};

// clang-format off
static const struct route routes[] = {
    {POST,   "/api/v1/worker/next",                            ACCESS_WORKER,  BODY_JSON, sitting_relay,         "next_task"},
    {POST,   "/api/v1/worker/answer",                          ACCESS_WORKER,  BODY_JSON, sitting_answer,        NULL},
    {POST,   "/api/v1/worker/join",                            ACCESS_WORKER,  BODY_JSON, sitting_join,          NULL},
    {POST,   "/api/v1/worker/more",                            ACCESS_WORKER,  BODY_JSON, sitting_relay,         "grant_more"},
    {POST,   "/api/v1/worker/asset",                           ACCESS_WORKER,  BODY_JSON, sitting_asset,         NULL},

    {GET,    "/api/v1/studies",                                ACCESS_MEMBER,  BODY_NONE, study_list,            NULL},
    {POST,   "/api/v1/studies",                                ACCESS_MEMBER,  BODY_JSON, study_create,          NULL},
    {GET,    "/api/v1/studies/{id}",                           ACCESS_VIEW,    BODY_NONE, study_show,            NULL},
    {PATCH,  "/api/v1/studies/{id}",                           ACCESS_MANAGE,  BODY_JSON, study_change,          NULL},
    {DELETE, "/api/v1/studies/{id}",                           ACCESS_MANAGE,  BODY_NONE, study_delete,          NULL},
    {POST,   "/api/v1/studies/{id}/start",                     ACCESS_MANAGE,  BODY_JSON, study_move,            "start"},
    {POST,   "/api/v1/studies/{id}/pause",                     ACCESS_MANAGE,  BODY_JSON, study_move,            "pause"},
    {POST,   "/api/v1/studies/{id}/resume",                    ACCESS_SPEND,   BODY_JSON, study_move,            "resume"},
    {POST,   "/api/v1/studies/{id}/finish",                    ACCESS_MANAGE,  BODY_JSON, study_move,            "finish"},
    {POST,   "/api/v1/studies/{id}/retry",                     ACCESS_MANAGE,  BODY_JSON, study_relay,           "retry_study"},
    {POST,   "/api/v1/studies/{id}/extend",                    ACCESS_MANAGE,  BODY_JSON, study_extend,          NULL},
    {POST,   "/api/v1/studies/{id}/map",                       ACCESS_MANAGE,  BODY_JSON, study_extend,          "as a map"},
    {POST,   "/api/v1/studies/{id}/copy",                      ACCESS_MANAGE,  BODY_JSON, study_copy,            NULL},
    {GET,    "/api/v1/studies/{id}/events",                    ACCESS_VIEW,    BODY_NONE, events_watch,          NULL},
    {GET,    "/api/v1/studies/{id}/history",                   ACCESS_VIEW,    BODY_NONE, study_relay,           "study_history"},
    {GET,    "/api/v1/studies/{id}/workers",                   ACCESS_MANAGE,  BODY_NONE, study_relay,           "list_workers"},
    {GET,    "/api/v1/studies/{id}/result",                    ACCESS_MANAGE,  BODY_NONE, result_download,       NULL},

    {POST,   "/api/v1/studies/{id}/predict",                   ACCESS_VIEW,    BODY_JSON, predict_json,          NULL},
    {POST,   "/api/v1/studies/{id}/predict.f64",               ACCESS_VIEW,    BODY_DATA, predict_binary,        NULL},
    {POST,   "/api/v1/studies/{id}/suggestions",               ACCESS_VIEW,    BODY_JSON, goodness_suggest,      NULL},
    {GET,    "/api/v1/studies/{id}/model",                     ACCESS_VIEW,    BODY_NONE, goodness_model,        NULL},
    {GET,    "/api/v1/studies/{id}/marks",                     ACCESS_VIEW,    BODY_NONE, marks_list,            NULL},
    {GET,    "/api/v1/studies/{id}/favourites",                ACCESS_VIEW,    BODY_NONE, study_relay,           "list_favourites"},
    {POST,   "/api/v1/studies/{id}/favourites",                ACCESS_MANAGE,  BODY_JSON, favourite_add,         NULL},
    {DELETE, "/api/v1/studies/{id}/favourites/{favourite}",    ACCESS_MANAGE,  BODY_NONE, favourite_delete,      NULL},
    {POST,   "/api/v1/studies/{id}/answers",                   ACCESS_MANAGE,  BODY_FILE, answers_import,        NULL},
    {GET,    "/api/v1/studies/{id}/answers.csv",               ACCESS_MANAGE,  BODY_NONE, answers_export,        NULL},

    {GET,    "/api/v1/studies/{id}/alternatives",              ACCESS_VIEW,    BODY_NONE, advice_alternatives,   NULL},
    {GET,    "/api/v1/studies/{id}/outlook",                   ACCESS_VIEW,    BODY_NONE, advice_outlook,        NULL},
    {GET,    "/api/v1/studies/{id}/explanation",               ACCESS_VIEW,    BODY_NONE, advice_explanation,    NULL},
    {POST,   "/api/v1/studies/{id}/vote",                      ACCESS_MANAGE,  BODY_JSON, vote_create,           NULL},
    {GET,    "/api/v1/studies/{id}/groups",                    ACCESS_VIEW,    BODY_NONE, tastes_groups,         NULL},
    {GET,    "/api/v1/studies/{id}/segments",                  ACCESS_VIEW,    BODY_NONE, study_relay,           "show_segments"},
    {PUT,    "/api/v1/studies/{id}/audience",                  ACCESS_MANAGE,  BODY_JSON, tastes_set_audience,   NULL},
    {GET,    "/api/v1/studies/{id}/mine",                      ACCESS_VIEW,    BODY_NONE, study_relay,           "show_own_taste"},
    {POST,   "/api/v1/studies/{id}/mine",                      ACCESS_MANAGE,  BODY_JSON, own_answer,            NULL},
    {DELETE, "/api/v1/studies/{id}/mine",                      ACCESS_MANAGE,  BODY_NONE, own_forget,            NULL},
    {GET,    "/api/v1/studies/{id}/mine/task",                 ACCESS_MANAGE,  BODY_NONE, own_task,              NULL},
    {POST,   "/api/v1/studies/relatives",                      ACCESS_MEMBER,  BODY_JSON, tastes_relatives,      NULL},

    {GET,    "/api/v1/studies/{id}/workers/{number}/answers",  ACCESS_MANAGE,  BODY_NONE, study_relay_part,      "worker_answers"},
    {POST,   "/api/v1/studies/{id}/workers/{number}/exclude",  ACCESS_MANAGE,  BODY_JSON, study_relay_part,      "exclude_worker"},
    {POST,   "/api/v1/studies/{id}/workers/{number}/restore",  ACCESS_MANAGE,  BODY_JSON, study_relay_part,      "restore_worker"},
    {DELETE, "/api/v1/studies/{id}/workers/{number}",          ACCESS_MANAGE,  BODY_NONE, worker_erase,          NULL},
    {POST,   "/api/v1/studies/{id}/workers/erase",             ACCESS_MANAGE,  BODY_JSON, worker_erase_by_id,    NULL},
    {GET,    "/api/v1/studies/{id}/sittings.csv",              ACCESS_MANAGE,  BODY_NONE, sittings_export,       NULL},

    {POST,   "/api/v1/studies/{id}/quotes",                    ACCESS_SPEND,   BODY_JSON, quote_ask,             NULL},
    {GET,    "/api/v1/studies/{id}/quotes/{quote}",            ACCESS_SPEND,   BODY_NONE, study_relay_part,      "show_quote"},
    {POST,   "/api/v1/studies/{id}/quotes/{quote}/confirm",    ACCESS_SPEND,   BODY_JSON, quote_confirm,         NULL},
    {GET,    "/api/v1/studies/{id}/ledger",                    ACCESS_MANAGE,  BODY_NONE, study_relay,           "show_ledger"},
    {GET,    "/api/v1/platforms",                              ACCESS_MEMBER,  BODY_NONE, platform_list,         NULL},
    {PUT,    "/api/v1/platforms/prolific",                     ACCESS_OWNER,   BODY_JSON, platform_set,          "prolific"},
    {DELETE, "/api/v1/platforms/prolific",                     ACCESS_OWNER,   BODY_NONE, platform_forget,       "prolific"},
    {PUT,    "/api/v1/platforms/connect",                      ACCESS_OWNER,   BODY_JSON, platform_set,          "connect"},
    {DELETE, "/api/v1/platforms/connect",                      ACCESS_OWNER,   BODY_NONE, platform_forget,       "connect"},

    {POST,   "/api/v1/studies/{id}/renderer",                  ACCESS_MANAGE,  BODY_JSON, renderer_claim,        NULL},
    {POST,   "/api/v1/studies/{id}/frames/{frame}",            ACCESS_MANAGE,  BODY_FILE, asset_upload,          "as a frame"},
    {POST,   "/api/v1/studies/{id}/frames/{frame}/fail",       ACCESS_MANAGE,  BODY_JSON, renderer_fail,         NULL},
    {POST,   "/api/v1/studies/{id}/picture",                   ACCESS_VIEW,    BODY_JSON, renderer_picture,      NULL},

    {GET,    "/api/v1/studies/{id}/sharing",                   ACCESS_MANAGE,  BODY_NONE, study_relay,           "show_sharing"},
    {PUT,    "/api/v1/studies/{id}/sharing/members/{member}",  ACCESS_MANAGE,  BODY_JSON, sharing_set,           NULL},
    {DELETE, "/api/v1/studies/{id}/sharing/members/{member}",  ACCESS_MANAGE,  BODY_NONE, sharing_stop,          NULL},
    {POST,   "/api/v1/studies/{id}/sharing/links",             ACCESS_MANAGE,  BODY_JSON, sharing_add_link,      NULL},
    {DELETE, "/api/v1/studies/{id}/sharing/links/{link}",      ACCESS_MANAGE,  BODY_NONE, study_relay_part,      "revoke_view_link"},
    {POST,   "/api/v1/studies/{id}/join-link/close",           ACCESS_MANAGE,  BODY_JSON, sharing_join_link,     "close"},
    {POST,   "/api/v1/studies/{id}/join-link/open",            ACCESS_MANAGE,  BODY_JSON, sharing_join_link,     "open"},
    {POST,   "/api/v1/studies/{id}/join-link/replace",         ACCESS_MANAGE,  BODY_JSON, sharing_join_link,     "replace"},

    {GET,    "/api/v1/me",                                     ACCESS_MEMBER,  BODY_NONE, member_relay,          "show_member"},
    {PUT,    "/api/v1/me/password",                            ACCESS_MEMBER,  BODY_JSON, login_change_password, NULL},
    {GET,    "/api/v1/keys",                                   ACCESS_MEMBER,  BODY_NONE, member_relay,          "list_keys"},
    {POST,   "/api/v1/keys",                                   ACCESS_MEMBER,  BODY_JSON, key_add,               NULL},
    {DELETE, "/api/v1/keys/{id}",                              ACCESS_MEMBER,  BODY_NONE, key_revoke,            NULL},
    {GET,    "/api/v1/members",                                ACCESS_MEMBER,  BODY_NONE, member_relay,          "list_members"},
    {POST,   "/api/v1/members",                                ACCESS_OWNER,   BODY_JSON, member_invite,         NULL},
    {DELETE, "/api/v1/members/{id}",                           ACCESS_OWNER,   BODY_NONE, member_remove,         NULL},
    {POST,   "/api/v1/members/{id}/invitation",                ACCESS_OWNER,   BODY_JSON, member_invite_again,   NULL},
    {PUT,    "/api/v1/members/{id}/allowance",                 ACCESS_OWNER,   BODY_JSON, member_allow,          NULL},

    {GET,    "/api/v1/studies/{id}/archive",                   ACCESS_MANAGE,  BODY_NONE, archive_export,        NULL},
    {POST,   "/api/v1/archives",                               ACCESS_MEMBER,  BODY_ARCHIVE, archive_import,     NULL},
    {POST,   "/api/v1/assets",                                 ACCESS_MEMBER,  BODY_FILE, asset_upload,          NULL},
    {GET,    "/api/v1/assets/{id}/preview",                    ACCESS_ASSET,   BODY_NONE, asset_preview,         NULL},

    {POST,   "/api/v1/session",                                ACCESS_ANYONE,  BODY_JSON, session_open,          NULL},
    {POST,   "/api/v1/session/password",                       ACCESS_ANYONE,  BODY_JSON, login_open,            NULL},
    {POST,   "/api/v1/session/view",                           ACCESS_ANYONE,  BODY_JSON, session_open_view,     NULL},
    {POST,   "/api/v1/invitation",                             ACCESS_ANYONE,  BODY_JSON, login_show_invitation, NULL},
    {POST,   "/api/v1/invitation/accept",                      ACCESS_ANYONE,  BODY_JSON, login_accept,          NULL},
    {DELETE, "/api/v1/session",                                ACCESS_MEMBER,  BODY_NONE, session_close,         NULL},
    {POST,   "/api/v1/signin-links",                           ACCESS_MEMBER,  BODY_JSON, session_new_link,      NULL},
    {GET,    "/api/v1/service",                                ACCESS_MEMBER,  BODY_NONE, service_describe,      NULL},
    {GET,    "/api/v1/openapi.json",                           ACCESS_PAGE,    BODY_NONE, pages_send,            "/web/openapi.json"},

    {GET,    "/healthz",                                       ACCESS_ANYONE,  BODY_NONE, service_health,        NULL},
    {GET,    "/readyz",                                        ACCESS_ANYONE,  BODY_NONE, service_ready,         NULL},
    {GET,    "/metrics",                                       ACCESS_METRICS, BODY_NONE, metrics_send,          NULL},
    {GET,    "/static/*",                                      ACCESS_PAGE,    BODY_NONE, pages_send,            NULL},
    {GET,    "/embed.js",                                      ACCESS_PAGE,    BODY_NONE, pages_send,            "/static/embed.js"},
    {GET,    "/join/*",                                        ACCESS_PAGE,    BODY_NONE, pages_send,            "/templates/worker.html"},
    {GET,    "/",                                              ACCESS_PAGE,    BODY_NONE, pages_send,            "/templates/designer.html"},
    {GET,    "/new",                                           ACCESS_PAGE,    BODY_NONE, pages_send,            "/templates/designer.html"},
    {GET,    "/signin",                                        ACCESS_PAGE,    BODY_NONE, pages_send,            "/templates/designer.html"},
    {GET,    "/settings",                                      ACCESS_PAGE,    BODY_NONE, pages_send,            "/templates/designer.html"},
    {GET,    "/account",                                       ACCESS_PAGE,    BODY_NONE, pages_send,            "/templates/designer.html"},
    {GET,    "/team",                                          ACCESS_PAGE,    BODY_NONE, pages_send,            "/templates/designer.html"},
    {GET,    "/invitation",                                    ACCESS_PAGE,    BODY_NONE, pages_send,            "/templates/designer.html"},
    {GET,    "/view",                                          ACCESS_PAGE,    BODY_NONE, pages_send,            "/templates/designer.html"},
    {GET,    "/studies/*",                                     ACCESS_PAGE,    BODY_NONE, pages_send,            "/templates/designer.html"},
};
// clang-format on

static bool matches(const char *pattern, const char *path, int64_t *ids)
{
    enum {
        MOST_DIGITS = 18
    };
    for (; *pattern && *pattern != '*'; pattern++) {
        if (*pattern != '{') {
            if (*pattern != *path++)
                return false;
            continue;
        }
        size_t digits = strspn(path, G_CSET_DIGITS);
        if (digits == 0 || digits > MOST_DIGITS)
            return false;
        *ids++ = g_ascii_strtoll(path, NULL, 10);
        path += digits;
        pattern = strchr(pattern, '}');
    }
    return *pattern == '*' || *path == '\0';
}

const struct route *routes_find(struct http_request *request, int64_t ids[2], GError **error)
{
    int method = request->method == HTTP_METHOD_HEAD ? GET : request->method;
    g_autoptr(GString) allowed = g_string_new(NULL);
    for (const struct route *route = routes; route < routes + G_N_ELEMENTS(routes); route++) {
        if (!matches(route->path, request->path, ids))
            continue;
        if (route->method == method || (method == HTTP_METHOD_OPTIONS && route->access == ACCESS_WORKER))
            return route;
        g_string_append_printf(allowed, "%s%s", allowed->len ? ", " : "", http_method_text(route->method));
    }
    if (allowed->len == 0) {
        error_set(error, ERROR_NOT_FOUND, "There is nothing at %s.", request->path);
    } else {
        http_response_header(request, "allow", allowed->str);
        error_set(error, HTTP_STATUS_METHOD_NOT_ALLOWED, "%s takes only %s.", request->path, allowed->str);
    }
    return NULL;
}

static size_t body_limit(const struct route *route)
{
    if (route->access < ACCESS_MEMBER)
        return LIMIT_WORKER_BYTES;
    /* An archive lies on the disk as it came, staged, and taken in. */
    if (route->body == BODY_ARCHIVE)
        return disk_free_bytes(".") / 3;
    return route->body == BODY_FILE ? LIMIT_UPLOAD_BYTES : LIMIT_JSON_BYTES;
}

bool routes_admit_body(const struct route *route, size_t size, GError **error)
{
    size_t limit = body_limit(route);
    if (size <= limit)
        return true;
    g_autofree char *text = route->body == BODY_ARCHIVE ? g_strdup("a third of the free disk space")
                                                        : g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
    return FAIL(error, ERROR_TOO_LARGE, "The body has %zu bytes, and the limit here is %s.", size, text);
}
