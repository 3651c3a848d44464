#include "fuzz/support.h"
#include "microtasks/decoder/parts.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GError) error = NULL;
    if (size > 0 && !gltf_check(fuzz_file(data, size), &error))
        fuzz_expect_refusal(error);
    return 0;
}
