/* Running lib/decoder, the program that opens users' files. It gets no environment and no descriptors but
 * these, and gives up the right to open any more before it reads a byte. */
#ifndef MICROTASKS_DECODER_H
#define MICROTASKS_DECODER_H

#include "common/error.h"

/* The decoder's descriptors, each a scratch file. */
enum {
    DECODER_INPUT = 3,
    DECODER_OUTPUT,
    DECODER_THUMB,
    DECODER_REASON, /* why it failed */
    DECODER_END,
};

/* Its exit status when the fault is the file's. */
enum {
    DECODER_REFUSED = 3
};

/* Open the program, which the user that the engine becomes may be unable to reach by its path. */
bool decoder_open(GError **error);

/* `files` are its input, output and thumb. Fails with ERROR_INVALID if the file can't be used. */
bool decoder_run(const char *const *arguments, const int files[3], GError **error);

#endif
