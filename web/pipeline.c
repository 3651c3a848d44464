#include "web/pipeline.h"

void pipeline_free_request(struct pool_request *request)
{
    PQclear(request->result);
    db_query_free(request->query);
    g_free(request);
}

static void end_first(struct pipeline *pipeline, bool with_result)
{
    struct pool_request *request = g_queue_pop_head(&pipeline->requests);
    if (request->done)
        request->done(request->context, with_result ? g_steal_pointer(&request->result) : NULL);
    pipeline_free_request(request);
}

/* Only the queries of groups are frequent enough to be worth it. */
static bool prepare(struct pipeline *pipeline, PGconn *db, const struct db_query *query)
{
    if (!pipeline->prepared)
        pipeline->prepared = g_hash_table_new(g_str_hash, g_str_equal);
    if (!query->group || !g_hash_table_add(pipeline->prepared, (char *)query->function))
        return true;
    pipeline->preparing++;
    return db_query_prepare(query, db) && PQpipelineSync(db);
}

bool pipeline_send(struct pipeline *pipeline, PGconn *db)
{
    for (GList *link = pipeline->requests.head; link; link = link->next)
        if (!prepare(pipeline, db, ((struct pool_request *)link->data)->query))
            return false;
    for (GList *link = pipeline->requests.head; link; link = link->next) {
        const struct db_query *query = ((struct pool_request *)link->data)->query;
        if (!(query->group ? db_query_send_prepared(query, db) : db_query_send(query, db)) ||
            ((pipeline->apart || !link->next) && !PQpipelineSync(db)))
            return false;
    }
    return true;
}

static unsigned transaction_size(const struct pipeline *pipeline)
{
    return pipeline->apart ? 1 : pipeline->requests.length;
}

/* A commit that fails does so after the rows have come, and its error takes the place of the last of them. */
static void keep_result(struct pipeline *pipeline, PGresult *result)
{
    pipeline->answered = MIN(pipeline->answered + 1, transaction_size(pipeline));
    struct pool_request *request = g_queue_peek_nth(&pipeline->requests, pipeline->answered - 1);
    PQclear(request->result);
    request->result = result;
    pipeline->failed |= PQresultStatus(result) != PGRES_TUPLES_OK;
}

static bool end_transaction(struct pipeline *pipeline, PGconn *db)
{
    unsigned size = transaction_size(pipeline);
    bool undone = pipeline->failed && size > 1;
    pipeline->failed = false;
    pipeline->answered = 0;
    for (unsigned i = 0; i < size && !undone; i++)
        end_first(pipeline, true);
    pipeline->apart = pipeline->requests.length > 0;
    return !undone || pipeline_send(pipeline, db);
}

bool pipeline_receive(struct pipeline *pipeline, PGconn *db)
{
    while (pipeline->requests.length > 0 && PQstatus(db) == CONNECTION_OK && !PQisBusy(db)) {
        g_autoptr(PGresult) result = PQgetResult(db);
        if (!result)
            continue; /* between two queries' results */
        bool is_end = PQresultStatus(result) == PGRES_PIPELINE_SYNC;
        if (pipeline->preparing) {
            pipeline->preparing -= is_end;
            if (!is_end && PQresultStatus(result) != PGRES_COMMAND_OK)
                return false;
        } else if (!is_end) {
            keep_result(pipeline, g_steal_pointer(&result));
        } else if (!end_transaction(pipeline, db)) {
            return false;
        }
    }
    return true;
}

void pipeline_clear(struct pipeline *pipeline)
{
    while (pipeline->requests.length > 0)
        end_first(pipeline, false);
    g_clear_pointer(&pipeline->prepared, g_hash_table_unref);
    *pipeline = (struct pipeline){0};
}
