/* Taking in an archive, a line at a time. Its uploads are stored as they come and its other records are
 * staged, each lot by a query of its own. One last query makes the study. */
#include <sodium.h>

#include "common/limits.h"
#include "web/access.h"
#include "web/archive_records.h"
#include "web/handlers.h"
#include "web/json_lines.h"
#include "web/reply.h"

enum {
    BATCH_BYTES = 256 << 10,
    MOST_ASSETS = 1000
};

struct import {
    int64_t id;
    struct json_lines lines;
    json_t *record; /* the one in hand, or NULL */
    struct archive archive;
    int64_t file, size, stored; /* of the latest asset */
    GError *refusal;            /* while what was stored is removed */
};

static void import_free(void *state)
{
    struct import *import = state;
    json_decref(import->record);
    archive_clear(&import->archive);
    g_clear_error(&import->refusal);
    g_free(import);
}

static struct fields record_fields(struct call *call)
{
    return (struct fields){.object = ((struct import *)call->state)->record, .error = &call->error};
}

static void report_refusal(struct call *call)
{
    call->error = g_steal_pointer(&((struct import *)call->state)->refusal);
}

static void give_up(struct call *call)
{
    struct import *import = call->state;
    import->refusal = g_steal_pointer(&call->error);
    g_prefix_error(&import->refusal, "Line %zu: ", import->lines.number);
    call_query(call,
               DB_QUERY("end_archive", db_pass_integer(import->id), db_pass_json(import->archive.assets)),
               report_refusal);
}

/* Put the next record in hand. There is always one, up to the last, which says so. */
static bool advance(struct call *call)
{
    struct import *import = call->state;
    json_decref(import->record);
    import->record = json_lines_next(&import->lines, call);
    return import->record || (!call->error && FAIL(&call->error, ERROR_INVALID, "the archive is cut short."));
}

static void take_record(struct call *call);

static void take_next(struct call *call)
{
    if (advance(call))
        take_record(call);
    else
        give_up(call);
}

static void note_asset(struct call *call)
{
    struct import *import = call->state;
    import->file = db_integer(db_column(call->result, 0, "file"));
    json_object_set_new(import->archive.assets, member_text(import->record, "id"),
                        json_sprintf("%" G_GINT64_FORMAT, db_integer(db_column(call->result, 0, "asset"))));
    take_next(call);
}

static void begin_asset(struct call *call)
{
    struct import *import = call->state;
    struct fields record = record_fields(call);
    const char *kind = FIELD_CHOICE(record, "kind", "image", "model");
    if (json_object_get(import->archive.assets, field_text(record, "id", REQUIRED_TEXT, LIMIT_NAME)))
        field_refuse(record, "id", "an earlier asset has it too");
    if (json_object_size(import->archive.assets) == MOST_ASSETS)
        field_refuse(record, "record", "an archive holds at most %d assets", MOST_ASSETS);
    import->size = field_integer(record, "size", REQUIRED_NUMBER, 1,
                                 g_str_equal(kind, "model") ? LIMIT_MODEL_BYTES : LIMIT_UPLOAD_BYTES);
    import->stored = 0;
    if (!call->error)
        call_query(call,
                   DB_QUERY("begin_archived_asset", access_pass_caller(call), db_pass_text(kind),
                            db_pass_integer(import->size)),
                   note_asset);
}

static void finish_asset(struct call *call)
{
    const struct import *import = call->state;
    call_query(call, DB_QUERY("finish_upload", db_pass_integer(import->file)), take_next);
}

static void store_chunk(struct call *call)
{
    struct import *import = call->state;
    struct fields record = record_fields(call);
    const char *text = field_text(record, "data", REQUIRED_TEXT, SIZE_MAX);
    size_t length = strlen(text), size = 0;
    g_autoptr(GByteArray) bytes = g_byte_array_sized_new(length + 1);
    if (sodium_base642bin(bytes->data, length, text, length, NULL, &size, NULL,
                          sodium_base64_VARIANT_ORIGINAL) != 0)
        field_refuse(record, "data", "must be base64");
    if (import->stored + (int64_t)size > import->size)
        field_refuse(record, "data", "goes past the size of its asset");
    if (call->error)
        return;
    int64_t at = import->stored;
    import->stored += size;
    call_query(call,
               DB_QUERY("write_chunk", db_pass_integer(import->file), db_pass_integer(at),
                        db_pass_bytes(bytes->data, size)),
               import->stored < import->size ? take_next : finish_asset);
}

/* Stage the record in hand, with those of its kind that follow. A study is a batch by itself. */
static void stage_batch(struct call *call)
{
    struct import *import = call->state;
    g_autofree char *kind = g_strdup(member_text(import->record, "record"));
    size_t full = import->lines.bytes + BATCH_BYTES;
    g_auto(Batch) batch = batch_new();
    do {
        archive_read_record(&import->archive, record_fields(call), &batch);
        if (call->error || !advance(call))
            return;
    } while (member_is(import->record, "record", kind) && !g_str_equal(kind, "study") &&
             import->lines.bytes < full);
    call_query(
        call,
        DB_QUERY("stage_archive", db_pass_integer(import->id), db_pass_text(kind), BATCH_ARGUMENTS(&batch)),
        take_record);
}

static void commit(struct call *call)
{
    struct import *import = call->state;
    json_auto_t *more = json_lines_next(&import->lines, call);
    if (more)
        error_set(&call->error, ERROR_INVALID, "the file goes on after the archive's end.");
    else if (!call->error && import->archive.studies == 0)
        error_set(&call->error, ERROR_INVALID, "the archive holds no study.");
    else if (!call->error)
        call_query(call,
                   DB_QUERY("commit_archive", access_pass_caller(call), db_pass_integer(import->id),
                            db_pass_json(import->archive.assets), db_pass_integer(LIMIT_OWN_ANSWERS)),
                   reply_created);
}

static void take_record(struct call *call)
{
    const struct import *import = call->state;
    if (member_is(import->record, "record", "chunk"))
        store_chunk(call);
    else if (import->stored < import->size)
        error_set(&call->error, ERROR_INVALID, "the asset before this lacks some of its chunks.");
    else if (member_is(import->record, "record", "asset"))
        begin_asset(call);
    else if (member_is(import->record, "record", "end"))
        commit(call);
    else
        stage_batch(call);
    if (call->error)
        give_up(call);
}

static void begin_records(struct call *call)
{
    ((struct import *)call->state)->id = db_integer(db_field(call->result, 0, 0));
    take_next(call);
}

void archive_import(struct call *call)
{
    struct import *import = g_new0(struct import, 1);
    call_keep(call, import, import_free);
    import->archive.assets = json_object();
    json_auto_t *first = json_lines_next(&import->lines, call);
    if (call->error && call->error->code >= ERROR_INTERNAL)
        return;
    g_clear_error(&call->error);
    if (!member_is(first, "format", ARCHIVE_FORMAT) || member_number(first, "version") < 1)
        error_set(&call->error, ERROR_INVALID,
                  "This is not a study's archive, such as Export or `crowdtune pack` writes.");
    else if (member_number(first, "version") != ARCHIVE_VERSION)
        error_set(&call->error, ERROR_INVALID,
                  "The archive is in version %g of the format, and this crowdtune knows only %d. Run a newer "
                  "crowdtune.",
                  member_number(first, "version"), ARCHIVE_VERSION);
    else
        call_query(call, DB_QUERY("begin_archive"), begin_records);
}
