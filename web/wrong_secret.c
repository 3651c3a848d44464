#include "web/wrong_secret.h"

#include "web/address.h"
#include "web/pool.h"

static bool is_refused(const struct call *call)
{
    const GError *error = call->error;
    if (!error || call->replied || !call->result || PQresultStatus(call->result) != PGRES_FATAL_ERROR)
        return false;
    return error->code == HTTP_STATUS_UNAUTHORIZED ||
           (error->code == ERROR_NOT_FOUND &&
            (g_str_has_prefix(error->message, "token:") || g_str_has_prefix(error->message, "sitting:")));
}

static void on_counted(void *context, PGresult *result)
{
    struct call *call = context;
    g_autoptr(GError) refusal = NULL;
    if (!db_check(result, &refusal) && refusal->code == ERROR_TOO_MANY) {
        g_error_free(call->error);
        call->error = g_steal_pointer(&refusal);
        call->result = g_steal_pointer(&result);
    }
    PQclear(result);
    call->query = NULL;
    call_resume(call);
}

/* A refusal rolls its transaction back, so counting it takes another. */
void wrong_secret_count(struct call *call)
{
    if (!is_refused(call))
        return;
    g_clear_pointer(&call->result, PQclear);
    call_suspend(call, NULL);
    call->query =
        pool_submit(DB_QUERY("count_attempt", db_pass_text("secret"), address_pass(call)), on_counted, call);
}
