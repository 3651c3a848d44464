/* Figures in Prometheus's text format. No label holds anything that a user wrote. */
#include "web/metrics.h"
#include "common/disk.h"
#include "web/handlers.h"
#include "web/reply.h"

static const unsigned bounds_ms[] = {5, 10, 25, 50, 100, 250, 1000, 5000};

/* Of this process, since it started. */
static struct {
    uint64_t by_class[6]; /* the first digit of the status */
    uint64_t within[G_N_ELEMENTS(bounds_ms)];
    uint64_t count, total_ms;
} replies;

void metrics_count(int status, uint64_t ms)
{
    replies.by_class[CLAMP(status / 100, 2, 5)]++;
    for (size_t i = 0; i < G_N_ELEMENTS(bounds_ms); i++)
        replies.within[i] += ms <= bounds_ms[i];
    replies.count++;
    replies.total_ms += ms;
}

static void declare(GString *text, const char *name, const char *type, const char *help)
{
    g_string_append_printf(text, "# HELP crowdtune_%s %s\n# TYPE crowdtune_%s %s\n", name, help, name, type);
}

/* `label` may be NULL. */
static void add(GString *text, const char *name, const char *label, const char *label_value, double value)
{
    g_string_append_printf(text, "crowdtune_%s", name);
    if (label)
        g_string_append_printf(text, "{%s=\"%s\"}", label, label_value);
    g_string_append_printf(text, " %.15g\n", value);
}

static void add_own(GString *text)
{
    char label[16];
    declare(text, "replies_total", "counter", "Replies by this web service.");
    for (size_t digit = 2; digit < G_N_ELEMENTS(replies.by_class); digit++) {
        g_snprintf(label, sizeof label, "%zuxx", digit);
        add(text, "replies_total", "status", label, replies.by_class[digit]);
    }
    declare(text, "reply_seconds", "histogram", "Time from a request's headers to its reply's.");
    for (size_t i = 0; i < G_N_ELEMENTS(bounds_ms); i++) {
        g_snprintf(label, sizeof label, "%g", bounds_ms[i] / 1000.0);
        add(text, "reply_seconds_bucket", "le", label, replies.within[i]);
    }
    add(text, "reply_seconds_bucket", "le", "+Inf", replies.count);
    add(text, "reply_seconds_sum", NULL, NULL, replies.total_ms / 1000.0);
    add(text, "reply_seconds_count", NULL, NULL, replies.count);
    declare(text, "disk_free_bytes", "gauge", "Room on the disk of this web service's data folder.");
    add(text, "disk_free_bytes", NULL, NULL, disk_free_bytes("."));
}

static void send_all(struct call *call)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const char *declared = NULL;
    for (int row = 0; row < PQntuples(call->result); row++) {
        const char *name = db_column(call->result, row, "name").data;
        if (g_strcmp0(name, declared) != 0)
            declare(text, name, "gauge", db_column(call->result, row, "help").data);
        declared = name;
        add(text, name, db_column(call->result, row, "label").data,
            db_column(call->result, row, "label_value").data,
            db_double(db_column(call->result, row, "value")));
    }
    add_own(text);
    reply_bytes(call, HTTP_STATUS_OK, "text/plain; version=0.0.4; charset=utf-8", text->str, text->len);
}

void metrics_send(struct call *call)
{
    call_query(call, DB_QUERY("gauges"), send_all);
}
