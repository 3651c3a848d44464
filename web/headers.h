/* Kore keeps the first 22 headers, which a browser behind a tunnel exceeds, and refuses a request with any
 * header that is empty or not ASCII. So it is shown only the ones that we read. */
#ifndef WEB_HEADERS_H
#define WEB_HEADERS_H

#include <glib.h>

/* A request's line and headers, which end with the blank line, as Kore should see them. */
GString *headers_tidy(const char *head, size_t size);

#endif
