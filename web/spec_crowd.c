/* The crowd of a request for a study. */
#include "web/spec.h"

#include <sodium.h>

#include "common/limits.h"
#include "common/seal.h"

enum {
    TASKS_PER_WORKER = 10,
    FEWEST_PAID_WORKERS = 10,
    MOST_REWARD = 100000,
    LONGEST_URL = 2000,
    /* Generous, since a platform judges the hourly rate again by how long workers really took. */
    SECONDS_TO_SETTLE_IN = 75,
    SECONDS_A_SLIDER = 15,
    SECONDS_A_PAIR = 8,
    SECONDS_FOR_COLOUR_CHECK = 30,
};

struct request {
    struct fields given;
    json_t *crowd; /* being built */
    bool is_map;
    int64_t tasks;
};

static void put(const struct request *request, const char *key, json_t *value)
{
    if (value)
        json_object_set_new(request->crowd, key, value);
}

/* An optional whole number. */
static void put_count(const struct request *request, const char *key, double least, double most)
{
    if (field_any(request->given, key))
        put(request, key, json_integer(field_integer(request->given, key, REQUIRED_NUMBER, least, most)));
}

static void read_paid(const struct request *request)
{
    int64_t seconds = SECONDS_TO_SETTLE_IN +
                      request->tasks * (request->is_map ? SECONDS_A_PAIR : SECONDS_A_SLIDER) +
                      SECONDS_FOR_COLOUR_CHECK * field_flag(request->given, "colour_check", false);
    put(request, "minutes",
        json_integer(field_integer(request->given, "minutes", ceil(seconds / 60.0), 2, 600)));
    put_count(request, "reward", 1, MOST_REWARD);
    put_count(request, "spare_places", 0, LIMIT_ANSWERS);
    json_t *filters = field_any(request->given, "filters");
    if (filters && !json_is_array(filters) && !json_is_object(filters))
        field_refuse(request->given, "filters", "must be an array for Prolific, or an object for Connect");
    put(request, "filters", json_incref(filters));
}

void spec_drop_sealed(json_t *request)
{
    json_object_del(json_object_get(request, "crowd"), "sealed");
}

/* A copy of a study brings its secret along already sealed. */
static void put_secret(const struct request *request, const char *secret)
{
    g_autofree char *sealed =
        secret ? seal(secret) : g_strdup(field_text(request->given, "sealed", NULL, 2 * LONGEST_URL));
    if (!sealed)
        field_refuse(request->given, "secret", "is missing");
    put(request, "sealed", json_string(sealed));
}

/* Either of SONA's two completion URLs will do. What is kept is the server-side one, less its survey code. */
static void read_sona(const struct request *request)
{
    const char *given = field_text(request->given, "secret", NULL, LONGEST_URL);
    const char *site = g_getenv("CROWDTUNE_FAKE_PLATFORMS")
                           ? "https?://[^/]+"
                           : "https://[a-z0-9-]+\\.sona-systems\\.(?:com|net)";
    g_autofree char *pattern = g_strconcat(
        "^\\s*(", site, ")/(?=.*[?&](experiment_id=\\d+))(?=.*[?&](credit_token=[\\w-]+)).*", NULL);
    g_autoptr(GRegex) shape = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_DOTALL, 0, NULL);
    if (given && !g_regex_match(shape, given, 0, NULL))
        field_refuse(request->given, "secret",
                     "must be the completion URL from SONA, such as "
                     "https://SCHOOL.sona-systems.com/…?experiment_id=…&credit_token=…");
    g_autofree char *url = given ? g_regex_replace(shape, given, -1, 0,
                                                   "\\1/services/SonaAPI.svc/WebstudyCredit?\\2&\\3", 0, NULL)
                                 : NULL;
    put_secret(request, url);
}

static void read_microworkers(const struct request *request)
{
    g_autofree char *secret = g_strdup(field_text(request->given, "secret", NULL, LIMIT_NAME));
    put_secret(request, secret && *g_strstrip(secret) ? secret : NULL);
    put(request, "hire_group", json_boolean(field_flag(request->given, "hire_group", false)));
}

static void read_clickworker(const struct request *request)
{
    g_autofree char *made_up = g_strdup_printf("%08X", randombytes_random());
    put(request, "completion_code", json_string(spec_read_word(request->given, "completion_code", made_up)));
}

static void read_generic(const struct request *request)
{
    const char *url = field_text(request->given, "completion_url", NULL, LONGEST_URL);
    if (url && !g_regex_match_simple("^https?://[^\\s/{}]+(/\\S*|\\?\\S*)?$", url, G_REGEX_DOLLAR_ENDONLY, 0))
        field_refuse(request->given, "completion_url", "must be an http or https URL");
    put(request, "completion_url", json_string(url));
    put(request, "completion_code", json_string(spec_read_word(request->given, "completion_code", NULL)));
}

#define LINK_KEYS "worker_parameter", "max_sittings", "entry_query"
#define PAID_KEYS "worker_parameter", "minutes", "reward", "spare_places", "filters"

static const struct kind {
    const char *platform;
    const char *worker_parameter; /* in the link that a worker comes by; NULL without a platform */
    const char *placeholder;      /* that a link platform fills in; "" if it adds the parameter itself */
    void (*read)(const struct request *request);
    const char *keys[8];
} kinds[] = {
    {.platform = "link"},
    {.platform = "me"},
    {.platform = "rehearsal"},
    {"prolific", "PROLIFIC_PID", NULL, read_paid, {PAID_KEYS}},
    {"connect", "participantId", NULL, read_paid, {PAID_KEYS}},
    {"sona", "id", "%SURVEY_CODE%", read_sona, {LINK_KEYS, "secret", "sealed"}},
    {"microworkers", "worker", "{{MW_ID}}", read_microworkers, {LINK_KEYS, "secret", "sealed", "hire_group"}},
    {"clickworker", "user_id", "", read_clickworker, {LINK_KEYS, "completion_code"}},
    {"generic", "worker", "WORKER_ID", read_generic, {LINK_KEYS, "completion_code", "completion_url"}},
};

static const struct kind *read_kind(struct fields given)
{
    const char *names[G_N_ELEMENTS(kinds) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        names[i] = kinds[i].platform;
    const char *platform = field_choice(given, "platform", names);
    const struct kind *kind = kinds;
    while (!g_str_equal(kind->platform, platform))
        kind++;
    const char *keys[4 + G_N_ELEMENTS(kind->keys)] = {"platform", "tasks_per_worker", "allow_more",
                                                      "colour_check"};
    memcpy(keys + 4, kind->keys, sizeof kind->keys);
    fields_allow(given, keys);
    return kind;
}

static void read_link(const struct request *request, const struct kind *kind)
{
    const char *parameter = spec_read_word(request->given, "worker_parameter", kind->worker_parameter);
    g_autoptr(GString) query = g_string_new(NULL);
    if (*kind->placeholder)
        g_string_printf(query, "?%s=%s", parameter, kind->placeholder);
    if (kind->read == read_microworkers)
        g_string_append_printf(query, "&campaign={{CAMP_ID}}%s",
                               field_flag(request->given, "hire_group", false) ? "&key={{RAND_KEY}}" : "");
    put(request, "worker_parameter", json_string(parameter));
    put(request, "entry_query", json_string(query->str));
    put_count(request, "max_sittings", 1, LIMIT_ANSWERS);
}

json_t *spec_read_crowd(struct fields given, bool is_map, int64_t answers)
{
    const struct kind *kind = read_kind(given);
    int64_t usual_tasks =
        kind->worker_parameter ? CLAMP(answers / FEWEST_PAID_WORKERS, 1, TASKS_PER_WORKER) : TASKS_PER_WORKER;
    struct request request = {given, json_object(), is_map,
                              field_integer(given, "tasks_per_worker", usual_tasks, 1, LIMIT_ANSWERS)};
    put(&request, "platform", json_string(kind->platform));
    put(&request, "tasks_per_worker",
        g_str_equal(kind->platform, "me") ? json_null() : json_integer(request.tasks));
    /* On a platform, more tasks would be unpaid. */
    put(&request, "allow_more",
        json_boolean(field_flag(given, "allow_more", true) && !kind->worker_parameter));
    put(&request, "colour_check", json_boolean(field_flag(given, "colour_check", false)));
    put(&request, "worker_parameter", json_string(kind->worker_parameter));
    if (kind->placeholder)
        read_link(&request, kind);
    if (kind->read)
        kind->read(&request);
    return request.crowd;
}
