/* Platform keys at rest. Anyone can seal one with the public key in CROWDTUNE_SEAL_KEY. Only the engine,
 * which reads the data folder's secret.key, can open it: neither the database nor the web service can. */
#ifndef COMMON_SEAL_H
#define COMMON_SEAL_H

#include "common/error.h"

/* The public key that belongs to the text of secret.key. The caller frees it. */
char *seal_public_key(const char *secret);

/* Both return text that the caller frees. Opening returns NULL if `secret` is not the one that it was sealed
 * for. */
char *seal(const char *text);
char *seal_open(const char *sealed, const char *secret);

#endif
