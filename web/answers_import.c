/* Importing answers. Each block of the file is staged by a query of its own, so other requests go on in
 * between, and one last query takes in all of it. */
#include "common/limits.h"
#include "web/csv_reader.h"
#include "web/designs.h"
#include "web/handlers.h"
#include "web/reply.h"

enum {
    BLOCK_BYTES = 256 << 10
};

struct import {
    json_t *described;
    struct parameters parameters;
    struct csv_reader *reader;
    int64_t id; /* 0 until the first batch is staged */
    bool at_end;
    char block[BLOCK_BYTES];
};

static void import_free(void *state)
{
    struct import *import = state;
    csv_reader_free(import->reader);
    json_decref(import->described);
    g_free(import);
}

static void stage_block(struct call *call);

static void after_staging(struct call *call)
{
    struct import *import = call->state;
    import->id = db_integer(db_field(call->result, 0, 0));
    if (!import->at_end) {
        stage_block(call);
        return;
    }
    call_query(call,
               DB_QUERY("commit_import", db_pass_integer(call->ids[0]), db_pass_integer(import->id),
                        db_pass_bytes(call->request->http_body_digest, HTTP_BODY_DIGEST_LEN),
                        db_pass_json(import->described), db_pass_integer(LIMIT_ANSWERS)),
               reply_result);
}

static void stage_block(struct call *call)
{
    struct import *import = call->state;
    g_auto(Batch) batch = batch_new();
    ssize_t size = call_read(call, import->block, sizeof import->block);
    import->at_end = size == 0;
    if (size >= 0 && csv_reader_feed(import->reader, import->block, size, &batch, &call->error))
        call_query(call,
                   DB_QUERY("stage_import", db_pass_integer(call->ids[0]),
                            import->id ? db_pass_integer(import->id) : DB_NULL, BATCH_ARGUMENTS(&batch)),
                   after_staging);
}

static void begin_import(struct call *call)
{
    struct import *import = g_new0(struct import, 1);
    call_keep(call, import, import_free);
    import->described = design_parameters(call, &import->parameters);
    import->reader = csv_reader_new(&import->parameters);
    stage_block(call);
}

void answers_import(struct call *call)
{
    call_query(call, DB_QUERY("study_parameters", db_pass_integer(call->ids[0])), begin_import);
}
