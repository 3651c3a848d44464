/* Server-sent events that tell a page when its study has changed. They carry nothing: the page fetches the
 * study, so a slow reader only gets fewer of them. */
#include "web/access.h"
#include "web/handlers.h"
#include "web/stream.h"

/* Proxies drop a connection that stays silent, and answers that have not been fitted announce nothing. */
enum {
    HEARTBEAT_MS = 15000
};

struct watcher {
    GList link; /* in `watchers`; its data is the call */
    bool idle, changed;
};

static GQueue watchers;

static void watcher_free(void *watcher)
{
    g_queue_unlink(&watchers, &((struct watcher *)watcher)->link);
    g_free(watcher);
}

static void send_when_changed(struct call *call);

static void send_event(struct call *call)
{
    static const char event[] = "data: {}\n\n";
    stream_send(call, event, strlen(event), send_when_changed);
}

/* The caller is checked before each event, so the stream ends with their access. */
static void send_when_changed(struct call *call)
{
    struct watcher *watcher = call->state;
    watcher->idle = !watcher->changed;
    watcher->changed = false;
    if (watcher->idle)
        call_suspend(call, send_when_changed);
    else
        access_check(call, send_event);
}

static void begin_watching(struct call *call)
{
    if (!stream_begin(call, "text/event-stream", STREAM_UNKNOWN_SIZE))
        return;
    struct watcher *watcher = g_new0(struct watcher, 1);
    watcher->link.data = call;
    g_queue_push_tail_link(&watchers, &watcher->link);
    call_keep(call, watcher, watcher_free);
    send_event(call);
}

void events_watch(struct call *call)
{
    call_query(call, DB_QUERY("study_parameters", db_pass_integer(call->ids[0])), begin_watching);
}

void events_announce(const char *study_id)
{
    int64_t id = study_id ? g_ascii_strtoll(study_id, NULL, 10) : 0;
    for (GList *link = watchers.head; link; link = link->next) {
        struct call *call = link->data;
        struct watcher *watcher = call->state;
        if (study_id && call->ids[0] != id)
            continue;
        watcher->changed = true;
        if (watcher->idle)
            call_resume(call);
    }
}

static void on_heartbeat(G_GNUC_UNUSED void *unused, G_GNUC_UNUSED uint64_t now)
{
    events_announce(NULL);
}

void events_start(void)
{
    kore_timer_add(on_heartbeat, HEARTBEAT_MS, NULL, 0);
}
