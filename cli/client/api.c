#include "cli/client/api.h"

#include <unistd.h>

#include "cli/client/terminal.h"
#include "cli/data_folder.h"
#include "common/fetch.h"

enum {
    FIRST_POLL_MS = 5,
    LAST_POLL_MS = 250,
    TIMEOUT_MS = 3600 * 1000,
    AWAY_MS = 5 * 60 * 1000
};

#define FORMATTED(path)                                                                                      \
    ({                                                                                                       \
        va_list arguments;                                                                                   \
        va_start(arguments, path);                                                                           \
        char *text = g_strdup_vprintf(path, arguments);                                                      \
        va_end(arguments);                                                                                   \
        text;                                                                                                \
    })

static json_t *read_reply(const Fetched *fetched, const char *service, GError **error)
{
    json_auto_t *reply = json_loads(fetched->text->str, 0, NULL);
    if (fetched->status < 300)
        return reply ? json_incref(reply) : json_null();
    if (member_text(reply, "detail"))
        error_set(error, fetched->status, "%s", member_text(reply, "detail"));
    else
        error_set(error, ERROR_UNAVAILABLE, "%s answered %ld. Is it crowdtune?", service, fetched->status);
    return NULL;
}

static json_t *exchange(const struct invocation *in, struct fetch request, const char *path, GError **error)
{
    const char *service = g_getenv("CROWDTUNE_URL") ? g_getenv("CROWDTUNE_URL") : in->settings.local_url;
    g_autofree char *key = g_getenv("CROWDTUNE_KEY") ? g_strdup(g_getenv("CROWDTUNE_KEY"))
                                                     : data_folder_read_key(&in->settings, "owner.key", NULL);
    if (!key) {
        error_set(error, 401,
                  "there is no key in %s/owner.key. Run `crowdtune serve` first, or set CROWDTUNE_URL and "
                  "CROWDTUNE_KEY",
                  in->settings.data);
        return NULL;
    }
    g_autofree char *url = g_strdup_printf(
        "%.*s/api/v1%s", (int)strlen(service) - g_str_has_suffix(service, "/"), service, path);
    g_autofree char *header = g_strconcat("Authorization: Bearer ", g_strstrip(key), NULL);
    request.url = url;
    request.header = header;
    request.timeout_ms = TIMEOUT_MS;
    for (int pause = FIRST_POLL_MS;; pause = MIN(pause * 3 / 2, LAST_POLL_MS)) {
        g_auto(Fetched) fetched = {0};
        if (!fetch(&request, &fetched, error)) {
            g_prefix_error(error, "could not reach %s. Is crowdtune running? ", service);
            return NULL;
        }
        if (fetched.status != 202)
            return read_reply(&fetched, service, error);
        g_usleep(pause * 1000);
    }
}

json_t *api_call(const struct invocation *in, GError **error, const char *method, json_t *body,
                 const char *path, ...)
{
    g_autofree char *whole = FORMATTED(path);
    json_auto_t *taken = body;
    return exchange(in, (struct fetch){.method = method, .body = taken}, whole, error);
}

/* An ordinary file is mapped, so its size costs no memory. A pipe has to be read. */
static GBytes *read_file(const char *path, GError **error)
{
    g_autoptr(GMappedFile) mapped =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, false, NULL) : NULL;
    if (mapped && g_mapped_file_get_length(mapped) > 0)
        return g_mapped_file_get_bytes(mapped);
    char *bytes;
    size_t size;
    return g_file_get_contents(path, &bytes, &size, error) ? g_bytes_new_take(bytes, size) : NULL;
}

json_t *api_upload(const struct invocation *in, GError **error, const char *file, const char *path, ...)
{
    g_autofree char *whole = FORMATTED(path);
    g_autoptr(GBytes) content = read_file(g_str_equal(file, "-") ? "/dev/stdin" : file, error);
    if (!content)
        return NULL;
    size_t size;
    const char *bytes = g_bytes_get_data(content, &size);
    json_t *reply = exchange(
        in, (struct fetch){.method = "POST", .bytes = bytes, .size = size, .progress = terminal_transfer},
        whole, error);
    terminal_clear();
    return reply;
}

bool api_download(const struct invocation *in, GError **error, const char *file, const char *path, ...)
{
    g_autofree char *whole = FORMATTED(path);
    /* What is not an ordinary file, such as /dev/null, can't be replaced by renaming. */
    bool direct =
        !file || (g_file_test(file, G_FILE_TEST_EXISTS) && !g_file_test(file, G_FILE_TEST_IS_REGULAR));
    g_autofree char *part = direct ? g_strdup(file) : g_strdup_printf("%s.%d.part", file, getpid());
    FILE *sink = file ? fopen(part, "wb") : stdout;
    if (!sink)
        return FAIL_ERRNO(error, "write", file);
    json_auto_t *reply = exchange(
        in, (struct fetch){.method = "GET", .sink = sink, .progress = file ? terminal_transfer : NULL}, whole,
        error);
    terminal_clear();
    bool written = !ferror(sink) & ((file ? fclose(sink) : fflush(sink)) == 0);
    if (!written || (reply && !direct && rename(part, file) != 0)) {
        g_clear_error(error);
        (void)FAIL_ERRNO(error, "write", file ? file : "the output");
    }
    if (!direct)
        unlink(part);
    return *error == NULL;
}

bool api_may_return(GError **error, int64_t *since)
{
    if ((*error)->code != ERROR_UNAVAILABLE && (*error)->code != ERROR_UNCLEAR)
        return false;
    if (*since == 0) {
        *since = g_get_monotonic_time();
        terminal_say("The service is away. Waiting for it to come back.");
    }
    if (g_get_monotonic_time() - *since > AWAY_MS * 1000L)
        return false;
    g_clear_error(error);
    g_usleep(LAST_POLL_MS * 1000);
    return true;
}

const char *api_study_id(const char *operand, GError **error)
{
    if (*operand && operand[strspn(operand, G_CSET_DIGITS)] == '\0')
        return operand;
    error_set(error, ERROR_USAGE, "\"%s\" is not a study's id. `crowdtune list` shows them", operand);
    return NULL;
}
