#include "common/fetch.h"

#include <curl/curl.h>

#include "common/url.h"

enum {
    LARGEST_REPLY = 32 << 20,
    CONNECT_SECONDS = 15,
    LONGEST_RETRY_SECONDS = 3600
};

void fetched_clear(Fetched *fetched)
{
    if (fetched->text)
        g_string_free(fetched->text, true);
}

struct transfer {
    CURL *curl;
    const struct fetch *request;
    GString *text;
};

static size_t collect(char *data, size_t size, size_t count, void *context)
{
    const struct transfer *transfer = context;
    long status = 0;
    curl_easy_getinfo(transfer->curl, CURLINFO_RESPONSE_CODE, &status);
    if (transfer->request->sink && status == 200)
        return fwrite(data, 1, size * count, transfer->request->sink);
    g_string_append_len(transfer->text, data, size * count);
    return transfer->text->len > LARGEST_REPLY ? 0 : size * count;
}

static int tell_progress(void *context, curl_off_t to_get, curl_off_t got, curl_off_t to_send,
                         curl_off_t sent)
{
    const struct transfer *transfer = context;
    transfer->request->progress(got + sent, to_get + to_send);
    return 0;
}

bool fetch(const struct fetch *request, Fetched *fetched, GError **error)
{
    g_autofree char *body = json_dumps(request->body, JSON_COMPACT | JSON_REAL_PRECISION(15));
    struct curl_slist *headers = curl_slist_append(
        NULL, request->bytes ? "Content-Type: application/octet-stream" : "Content-Type: application/json");
    if (request->header)
        headers = curl_slist_append(headers, request->header);
    fetched->text = g_string_new(NULL);

    /* A handle of its own: on a reused connection that dies, libcurl would silently send a payment again. */
    CURL *curl = curl_easy_init();
    struct transfer transfer = {curl, request, fetched->text};
    curl_easy_setopt(curl, CURLOPT_URL, request->url);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request->method);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "crowdtune");
    curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, (long)request->timeout_ms);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, tell_progress);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &transfer);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, (long)!request->progress);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    if (!g_str_equal(request->method, "GET")) {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE,
                         (curl_off_t)(body ? strlen(body) : request->size));
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body ? body : request->bytes ? request->bytes : "");
    }
    if (url_is_loopback(request->url))
        curl_easy_setopt(curl, CURLOPT_NOPROXY, "*");
    CURLcode outcome = curl_easy_perform(curl);

    curl_off_t retry_after = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &fetched->status);
    curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &retry_after);
    fetched->retry_after_ms = 1000 * CLAMP(retry_after, 0, LONGEST_RETRY_SECONDS);
    curl_easy_cleanup(curl);
    curl_slist_free_all(headers);

    bool unsent = outcome == CURLE_COULDNT_RESOLVE_HOST || outcome == CURLE_COULDNT_RESOLVE_PROXY ||
                  outcome == CURLE_COULDNT_CONNECT || outcome == CURLE_SSL_CONNECT_ERROR ||
                  outcome == CURLE_PEER_FAILED_VERIFICATION;
    return outcome == CURLE_OK ||
           FAIL(error, unsent ? ERROR_UNAVAILABLE : ERROR_UNCLEAR, "%s", curl_easy_strerror(outcome));
}
