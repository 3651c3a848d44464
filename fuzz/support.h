/* What the fuzzers share. Each checks what must hold of anything that its parser accepts. */
#ifndef FUZZ_SUPPORT_H
#define FUZZ_SUPPORT_H

#include "db/batch.h"
#include "web/call.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A call from the owner whose body is these bytes. There is one at a time. */
struct call *fuzz_call(const uint8_t *data, size_t size);

/* A descriptor of a file that holds these bytes, until the next call. */
int fuzz_file(const uint8_t *data, size_t size);

/* Bad input is the sender's fault, and they are told so in text. */
void fuzz_expect_refusal(const GError *error);

/* No item is missing, and every design lies in the unit cube. */
void fuzz_expect_sound(const Batch *batch);

#endif
