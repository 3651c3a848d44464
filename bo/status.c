#include "bo.h"

const char *bo_strerror(enum bo_status status)
{
    switch (status) {
    case BO_OK:
        return "success";
    case BO_EINVAL:
        return "invalid argument";
    case BO_ENOMEM:
        return "out of memory";
    case BO_ENUMERIC:
        return "numerical failure";
    }
    return "unknown status";
}
