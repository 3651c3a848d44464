/* The records of an archive that describe its studies. */
#include "fuzz/support.h"
#include "web/archive_records.h"
#include "web/json_lines.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct json_lines lines;
    lines = (struct json_lines){0};
    struct call *call = fuzz_call(data, size);
    struct archive archive = {.assets = json_pack("{ss ss}", "1", "11", "2", "12")};
    for (json_t *record; !call->error && (record = json_lines_next(&lines, call)); json_decref(record)) {
        g_auto(Batch) batch = batch_new();
        archive_read_record(&archive, (struct fields){.object = record, .error = &call->error}, &batch);
        if (call->error)
            continue;
        g_assert(json_array_size(batch.items) == 1);
        fuzz_expect_sound(&batch);
    }
    if (call->error)
        fuzz_expect_refusal(call->error);
    archive_clear(&archive);
    return 0;
}
