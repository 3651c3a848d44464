#include "common/fetch.h"

#include <curl/curl.h>

#include "common/url.h"

enum {
    LARGEST_REPLY = 32 << 20,
    LONGEST_RETRY_SECONDS = 3600
};

void fetched_clear(Fetched *fetched)
{
    if (fetched->text)
        g_string_free(fetched->text, true);
}

static size_t collect(char *data, size_t size, size_t count, void *context)
{
    GString *text = context;
    g_string_append_len(text, data, size * count);
    return text->len > LARGEST_REPLY ? 0 : size * count;
}

bool fetch(const struct fetch *request, Fetched *fetched, GError **error)
{
    g_autofree char *body = json_dumps(request->body, JSON_COMPACT | JSON_REAL_PRECISION(15));
    struct curl_slist *headers = curl_slist_append(NULL, "Content-Type: application/json");
    if (request->header)
        headers = curl_slist_append(headers, request->header);
    fetched->text = g_string_new(NULL);

    /* A handle of its own: on a reused connection that dies, libcurl would silently send a payment again. */
    CURL *curl = curl_easy_init();
    curl_easy_setopt(curl, CURLOPT_URL, request->url);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request->method);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "crowdtune");
    curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, (long)request->timeout_ms);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, fetched->text);
    if (!g_str_equal(request->method, "GET"))
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body ? body : "");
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
