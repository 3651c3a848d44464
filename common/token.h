/* The owner's secrets: API keys, sign-in links and sessions. The database holds only their hashes. */
#ifndef COMMON_TOKEN_H
#define COMMON_TOKEN_H

struct token {
    char text[44]; /* 256 random bits in URL-safe base64 */
};

struct token_hash {
    unsigned char bytes[32];
};

/* The program has called sodium_init(). */
struct token token_new(void);
struct token_hash token_hash(const char *text);

/* The link that hands a token to a page, such as "signin". The caller frees it. */
char *token_link(const char *base_url, const char *page, const char *token);

#endif
