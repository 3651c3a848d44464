/* crowdtune signin: ask the running service for a new sign-in link. */
#include <stdio.h>

#include "cli/commands.h"
#include "cli/data_folder.h"
#include "common/fetch.h"
#include "common/json.h"

enum {
    TIMEOUT_MS = 15000
};

/* POST to an owner's route. Returns its JSON, or NULL on failure. */
static json_t *post(const char *service, const char *path, const char *key, GError **error)
{
    g_autofree char *url = g_strdup_printf(
        "%.*s/api/v1%s", (int)strlen(service) - g_str_has_suffix(service, "/"), service, path);
    g_autofree char *header = g_strconcat("Authorization: Bearer ", key, NULL);
    g_auto(Fetched) fetched = {0};
    if (!fetch(&(struct fetch){"POST", url, header, NULL, TIMEOUT_MS}, &fetched, error)) {
        g_prefix_error(error, "could not reach %s. Is crowdtune running? ", service);
        return NULL;
    }
    json_auto_t *reply = json_loads(fetched.text->str, 0, NULL);
    if (fetched.status < 300 && reply)
        return json_incref(reply);
    error_set(error, fetched.status, "%s answered %ld. %s", service, fetched.status,
              member_text(reply, "detail") ? member_text(reply, "detail") : "Is it crowdtune?");
    return NULL;
}

bool command_signin(const struct settings *settings, GError **error)
{
    const char *service = g_getenv("CROWDTUNE_URL"), *given_key = g_getenv("CROWDTUNE_KEY");
    g_autofree char *key =
        given_key ? g_strdup(given_key) : data_folder_read_key(settings, "owner.key", error);
    json_auto_t *reply =
        key ? post(service ? service : settings->local_url, "/signin-links", key, error) : NULL;
    if (!reply)
        return false;
    const char *link = member_text(reply, "url");
    return link ? puts(link) >= 0 : FAIL(error, ERROR_INTERNAL, "the service sent no link");
}
