#include "microtasks/crowds/client.h"

#include "common/seal.h"

enum {
    LIVE_TIMEOUT_MS = 20000,
    FAKE_TIMEOUT_MS = 2000,
    LONGEST_QUOTATION = 400
};

static char *secret;

bool client_read_secret(GError **error)
{
    return g_file_get_contents(g_getenv("CROWDTUNE_SECRET_FILE"), &secret, NULL, error) && g_strstrip(secret);
}

char *client_unseal(const char *sealed, GError **error)
{
    char *text = seal_open(sealed, secret);
    if (!text)
        error_set(error, ERROR_INVALID,
                  "The platform's key was stored under another secret.key than the data folder has. Enter it "
                  "again.");
    return text;
}

bool client_is_fake(void)
{
    return g_getenv("CROWDTUNE_FAKE_PLATFORMS") != NULL;
}

char *client_url(const char *live, const char *fake)
{
    return client_is_fake() ? g_strconcat(g_getenv("CROWDTUNE_FAKE_PLATFORMS"), fake, NULL) : g_strdup(live);
}

int client_timeout_ms(void)
{
    return client_is_fake() ? FAKE_TIMEOUT_MS : LIVE_TIMEOUT_MS;
}

char *client_scrub(const char *text, const char *key)
{
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, key, "…", 0);
    g_autofree char *valid = g_utf8_make_valid(plain->str, MIN(plain->len, LONGEST_QUOTATION));
    /* Ids are long words with digits in them. */
    g_autoptr(GRegex) id = g_regex_new("\\b(?=[\\w-]*\\d)[\\w-]{12,}|[[:cntrl:]]", 0, 0, NULL);
    return g_regex_replace_literal(id, valid, -1, 0, "…", 0, NULL);
}

/* Platforms wrap their errors in several ways, and a detail may be text, a list, or lists by field. */
static char *describe_refusal(const struct client *client, const json_t *reply)
{
    const json_t *problem =
        json_is_object(json_object_get(reply, "error")) ? json_object_get(reply, "error") : reply;
    const char *const keys[] = {"detail", "message", "title"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const json_t *said = json_object_get(problem, keys[i]);
        g_autofree char *text =
            json_is_string(said) ? g_strdup(json_string_value(said)) : json_dumps(said, 0);
        if (text && *text)
            return client_scrub(text, client->key);
    }
    return g_strdup("no reason given");
}

static json_t *read_reply(const struct client *client, const Fetched *fetched, GError **error)
{
    json_auto_t *reply = fetched->text->len == 0
                             ? json_null()
                             : json_loadb(fetched->text->str, fetched->text->len, JSON_DECODE_ANY, NULL);
    long status = fetched->status;
    if (status >= 200 && status < 300 && reply)
        return json_incref(reply);
    g_autofree char *reason =
        status < 300 ? g_strdup("the reply is not JSON") : describe_refusal(client, reply);
    bool refused = status >= 400 && status < 500 && status != 408;
    error_set(error,
              status == 429 ? ERROR_UNAVAILABLE
              : refused     ? ERROR_INVALID
                            : ERROR_UNCLEAR,
              "%s (HTTP %ld)%s", reason, status, status == 401 ? ". Check the key in Settings" : "");
    return NULL;
}

/* As printf, for %s and %d only, and escaping the strings. */
static char *build_url(const char *base, const char *path, va_list arguments)
{
    GString *url = g_string_new(base);
    for (const char *c = path; *c; c++) {
        if (*c != '%')
            g_string_append_c(url, *c);
        else if (*++c == 'd')
            g_string_append_printf(url, "%d", va_arg(arguments, int));
        else
            g_string_append_uri_escaped(url, va_arg(arguments, const char *), NULL, false);
    }
    return g_string_free(url, false);
}

json_t *client_call(struct client *client, GError **error, const char *action, const char *method,
                    json_t *body, const char *path, ...)
{
    va_list arguments;
    va_start(arguments, path);
    g_autofree char *url = build_url(client->base_url, path, arguments);
    va_end(arguments);

    g_auto(Fetched) fetched = {0};
    const struct fetch request = {.method = method,
                                  .url = url,
                                  .header = client->key_header,
                                  .body = body,
                                  .timeout_ms = client_timeout_ms()};
    json_t *reply = fetch(&request, &fetched, error) ? read_reply(client, &fetched, error) : NULL;
    json_decref(body);
    client->status = fetched.status;
    client->retry_after_ms = fetched.retry_after_ms;
    if (!reply)
        g_prefix_error(error, "Could not %s on %s: ", action, client->label);
    return reply;
}

bool client_done(json_t *reply)
{
    bool done = reply != NULL;
    json_decref(reply);
    return done;
}

bool client_expect(const struct client *client, bool had_it, const char *what, GError **error)
{
    return had_it || FAIL(error, ERROR_UNCLEAR, "%s's reply lacks %s", client->label, what);
}
