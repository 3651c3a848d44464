#include "common/seal.h"

#include <sodium.h>

#include "common/token.h"

struct keys {
    unsigned char public[crypto_box_PUBLICKEYBYTES], private[crypto_box_SECRETKEYBYTES];
};

static struct keys derive_keys(const char *secret)
{
    struct keys keys;
    crypto_box_seed_keypair(keys.public, keys.private, token_hash(secret).bytes);
    return keys;
}

char *seal_public_key(const char *secret)
{
    return g_base64_encode(derive_keys(secret).public, crypto_box_PUBLICKEYBYTES);
}

char *seal(const char *text)
{
    size_t key_size, size = strlen(text) + crypto_box_SEALBYTES;
    g_autofree unsigned char *key = g_base64_decode(g_getenv("CROWDTUNE_SEAL_KEY"), &key_size);
    g_autoptr(GByteArray) box = g_byte_array_sized_new(size);
    g_assert(key_size == crypto_box_PUBLICKEYBYTES);
    crypto_box_seal(box->data, (const unsigned char *)text, strlen(text), key);
    return g_base64_encode(box->data, size);
}

char *seal_open(const char *sealed, const char *secret)
{
    struct keys keys = derive_keys(secret);
    size_t size;
    g_autofree unsigned char *box = g_base64_decode(sealed, &size);
    g_autoptr(GByteArray) text = g_byte_array_sized_new(size + 1);
    if (crypto_box_seal_open(text->data, box, size, keys.public, keys.private) != 0)
        return NULL;
    return g_strndup((const char *)text->data, size - crypto_box_SEALBYTES);
}
