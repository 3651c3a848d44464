#include <fcntl.h>

#include "fuzz/support.h"
#include "microtasks/decoder/parts.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GError) error = NULL;
    int input = fuzz_file(data, size), output = open("/dev/null", O_WRONLY);
    if (frame_is_drawing(input) && !frame_copy_drawing(input, output, &error))
        fuzz_expect_refusal(error);
    close(output);
    return 0;
}
