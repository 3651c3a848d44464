#include "common/token.h"

#include <string.h>

#include <glib.h>
#include <sodium.h>

struct token token_new(void)
{
    unsigned char random[32];
    struct token token;
    randombytes_buf(random, sizeof random);
    sodium_bin2base64(token.text, sizeof token.text, random, sizeof random,
                      sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    return token;
}

struct token_hash token_hash(const char *text)
{
    struct token_hash hash;
    crypto_generichash(hash.bytes, sizeof hash.bytes, (const unsigned char *)text, strlen(text), NULL, 0);
    return hash;
}

char *token_link(const char *base_url, const char *page, const char *token)
{
    /* A fragment reaches no proxy's log, and a chat program's link preview does not use it up. */
    return g_strconcat(base_url, "/", page, "#", token, NULL);
}
