/* Room on a disk. */
#ifndef COMMON_DISK_H
#define COMMON_DISK_H

#include <stdint.h>

enum {
    DISK_LOW_BYTES = 512 << 20,
    DISK_FULL_BYTES = 32 << 20, /* PostgreSQL stops if it can't add a segment of 16 MiB to its log */
};

/* What an unprivileged user may still write to the disk that holds a path. INT64_MAX if it does not say. */
int64_t disk_free_bytes(const char *path);

#endif
