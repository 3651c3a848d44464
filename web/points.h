/* Designs as tasks hold them, in the unit cube. */
#ifndef WEB_POINTS_H
#define WEB_POINTS_H

#include "web/fields.h"

/* Read the array of `n` numbers that was found under `key`. It fails as the readers of web/fields.h do. */
void points_read_one(struct fields fields, const char *key, const json_t *given, size_t n, double *point);

#endif
