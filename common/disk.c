#include "common/disk.h"

#include <sys/statvfs.h>

int64_t disk_free_bytes(const char *path)
{
    struct statvfs disk;
    return statvfs(path, &disk) == 0 && disk.f_blocks > 0 ? (int64_t)(disk.f_bavail * disk.f_frsize)
                                                          : INT64_MAX;
}
