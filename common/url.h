#ifndef COMMON_URL_H
#define COMMON_URL_H

#include <stdbool.h>

bool url_is_loopback(const char *url);

/* An http or https URL with no path, as a browser writes it in an Origin header; NULL for any other. The
 * caller frees it. */
char *url_as_origin(const char *url);

#endif
