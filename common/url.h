#ifndef COMMON_URL_H
#define COMMON_URL_H

#include <stdbool.h>

bool url_is_loopback(const char *url);

#endif
