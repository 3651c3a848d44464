/* A file of answers reads the same wherever it is cut into blocks. */
#include "fuzz/support.h"
#include "web/csv_reader.h"

static const char described[] =
    "[{\"name\": \"a\", \"type\": \"real\", \"min\": 0.1, \"max\": 2000, \"scale\": \"log\", \"start\": 1},"
    " {\"name\": \"b\", \"type\": \"integer\", \"min\": -2, \"max\": 5, \"start\": 0},"
    " {\"name\": \"c\", \"type\": \"switch\", \"min\": 0, \"max\": 1, \"start\": true},"
    " {\"name\": \"d\", \"type\": \"category\", \"min\": 0, \"max\": 1, \"choices\": [\"x\", \"=y\"], "
    "\"start\": \"x\"}]";

static bool read_file(const char *text, size_t size, size_t cut, Batch *batch)
{
    json_auto_t *json = json_loads(described, JSON_DECODE_INT_AS_REAL, NULL);
    struct parameters parameters;
    parameters_read(json, &parameters);
    struct csv_reader *reader = csv_reader_new(&parameters);
    g_autoptr(GError) error = NULL;
    bool read = csv_reader_feed(reader, text, cut, batch, &error) &&
                (cut == size || csv_reader_feed(reader, text + cut, size - cut, batch, &error)) &&
                csv_reader_feed(reader, text, 0, batch, &error);
    csv_reader_free(reader);
    if (!read)
        fuzz_expect_refusal(error);
    return read;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_auto(Batch) whole = batch_new();
    g_auto(Batch) halves = batch_new();
    if (!read_file((const char *)data, size, size, &whole))
        return 0;
    fuzz_expect_sound(&whole);
    /* It is refused if the first block lacks the header. */
    if (read_file((const char *)data, size, size - size / 3, &halves))
        g_assert(json_equal(whole.items, halves.items));
    return 0;
}
