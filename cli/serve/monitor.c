#include "cli/serve/monitor.h"

#include "common/disk.h"
#include "common/seal.h"
#include "common/token.h"

enum {
    ROOMY,
    LOW,
    FULL
};

static bool enlist(const struct monitor *monitor, GError **error)
{
    g_autofree char *public = seal_public_key(monitor->secret);
    bool enlisted;
    return db_fetch_flag(monitor->db,
                         DB_QUERY("enlist_service", db_pass_integer(g_str_hash(public) & INT32_MAX)),
                         &enlisted, error) &&
           (enlisted || FAIL(error, ERROR_INVALID,
                             "%s/secret.key is not the one that the other services on this database have. "
                             "Copy it from one of their data folders",
                             monitor->settings->data));
}

bool monitor_enlist(struct monitor *monitor, bool strict, GError **error)
{
    g_autoptr(PGresult) sealed = db_fetch(monitor->db, DB_QUERY("sealed_secrets"), error);
    if (!sealed)
        return false;
    bool fits = PQntuples(sealed) == 0;
    for (int row = 0; row < PQntuples(sealed) && !fits; row++) {
        g_autofree char *opened = seal_open(db_field(sealed, row, 0).data, monitor->secret);
        fits = opened != NULL;
    }
    g_autofree char *complaint =
        g_strdup_printf("%s/secret.key does not open the stored platform keys. Put the right one there. If "
                        "it is lost, %senter the keys again",
                        monitor->settings->data, strict ? "run `crowdtune serve` without --only and " : "");
    if (!fits && strict)
        return FAIL(error, ERROR_INVALID, "%s", complaint);
    if (!enlist(monitor, error))
        return false;
    if (!fits)
        log_line("%s", complaint);
    return true;
}

void monitor_disk(struct monitor *monitor)
{
    static const char *const states[] = {
        [ROOMY] = "has room again",
        [LOW] = "is running low",
        [FULL] = "is full, so answers may be refused until there is room",
    };
    int64_t bytes = disk_free_bytes(monitor->settings->data);
    int state = bytes < DISK_FULL_BYTES ? FULL : bytes < DISK_LOW_BYTES ? LOW : ROOMY;
    if (state != monitor->disk)
        log_line("the disk that holds %s %s: %" G_GINT64_FORMAT " MiB are free", monitor->settings->data,
                 states[state], bytes >> 20);
    monitor->disk = state;
}

/* Whoever came while the database was away may have another key, which is no reason to stop those that ran.
 */
static void reconnect(struct monitor *monitor)
{
    g_autoptr(GError) failure = NULL;
    monitor->db = db_connect(NULL);
    if (monitor->db && !enlist(monitor, &failure) && failure->code == ERROR_INVALID)
        log_line("%s", failure->message);
}

bool monitor_database(struct monitor *monitor, GError **error)
{
    unsigned version;
    if (!monitor->db)
        reconnect(monitor);
    if (monitor->db && db_read_version(monitor->db, &version, NULL))
        return db_expect_known("the database", version, error);
    g_clear_pointer(&monitor->db, PQfinish);
    return true;
}

void monitor_clear(struct monitor *monitor)
{
    PQfinish(monitor->db);
    g_free(monitor->secret);
}
