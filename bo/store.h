/* Saved models. */
#ifndef BO_STORE_H
#define BO_STORE_H

#include "bo.h"

/* The checksum that tells one saved model from another, or 0 if the bytes are not an intact one. */
uint64_t bo_saved_checksum(const void *data, size_t size);

#endif
