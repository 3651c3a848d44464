/* What the service says about itself. */
#include "bo/bo.h"
#include "common/disk.h"
#include "common/limits.h"
#include "web/handlers.h"
#include "web/reply.h"

void service_health(struct call *call)
{
    call_query(call, DB_QUERY("health"), reply_result);
}

void service_describe(struct call *call)
{
    reply_json(call, HTTP_STATUS_OK,
               json_pack("{ss ss s{si si si}}", "base_url", g_getenv("CROWDTUNE_BASE_URL"), "reach",
                         g_getenv("CROWDTUNE_REACH"), "limits", "upload_bytes", LIMIT_UPLOAD_BYTES,
                         "parameters", BO_MAX_PARAMETERS, "answers", LIMIT_ANSWERS));
}

static void judge_readiness(struct call *call)
{
    const char *fault = !db_integer(db_field(call->result, 0, 0)) ? "The database is read-only."
                        : disk_free_bytes(".") < DISK_FULL_BYTES  ? "The disk is full."
                                                                  : NULL;
    reply_json(call, fault ? HTTP_STATUS_SERVICE_UNAVAILABLE : HTTP_STATUS_OK,
               json_pack("{sb ss*}", "ready", !fault, "detail", fault));
}

void service_ready(struct call *call)
{
    call_query(call, DB_QUERY("takes_writes"), judge_readiness);
}
