/* crowdtune signin: ask the running service for a new sign-in link. */
#include <stdio.h>

#include <curl/curl.h>
#include <jansson.h>

#include "cli/commands.h"
#include "cli/data_folder.h"

enum {
    TIMEOUT_SECONDS = 15
};

static size_t collect(char *data, size_t size, size_t count, void *text)
{
    g_string_append_len(text, data, size * count);
    return size * count;
}

/* POST to an owner's route. Returns its JSON, or NULL on failure. */
static json_t *post(const char *service, const char *path, const char *key, GError **error)
{
    g_autofree char *url = g_strdup_printf(
        "%.*s/api/v1%s", (int)strlen(service) - g_str_has_suffix(service, "/"), service, path);
    g_autoptr(GString) text = g_string_new(NULL);
    CURL *curl = curl_easy_init();
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, "");
    curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, key);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)TIMEOUT_SECONDS);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, text);
    if (!g_getenv("CROWDTUNE_URL"))
        curl_easy_setopt(curl, CURLOPT_NOPROXY, "*"); /* the key stays on this machine */
    CURLcode outcome = curl_easy_perform(curl);
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_cleanup(curl);

    json_auto_t *reply = json_loads(text->str, 0, NULL);
    const char *detail = json_string_value(json_object_get(reply, "detail"));
    if (outcome != CURLE_OK)
        error_set(error, ERROR_UNAVAILABLE, "could not reach %s: %s. Is crowdtune running?", service,
                  curl_easy_strerror(outcome));
    else if (status >= 300 || !reply)
        error_set(error, status, "%s answered %ld. %s", service, status,
                  detail ? detail : "Is it crowdtune?");
    else
        return json_incref(reply);
    return NULL;
}

bool command_signin(const struct settings *settings, GError **error)
{
    const char *service = g_getenv("CROWDTUNE_URL"), *given_key = g_getenv("CROWDTUNE_KEY");
    g_autofree char *key = given_key ? g_strdup(given_key) : data_folder_read_key(settings, error);
    json_auto_t *reply =
        key ? post(service ? service : settings->local_url, "/signin-links", key, error) : NULL;
    if (!reply)
        return false;
    const char *link = json_string_value(json_object_get(reply, "url"));
    return link ? puts(link) >= 0 : FAIL(error, ERROR_INTERNAL, "the service sent no link");
}
