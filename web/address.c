#include "web/address.h"

#include <arpa/inet.h>

enum {
    ADDRESS_BITS = 128,
    IPV4_AT = 12, /* the byte at which an IPv6 address holds a mapped IPv4 one */
    SUBSCRIBER_BYTES = 8
};

static struct in6_addr mapped(struct in_addr ipv4)
{
    struct in6_addr address = {.s6_addr = {[10] = 0xFF, [11] = 0xFF}};
    memcpy(address.s6_addr + IPV4_AT, &ipv4, sizeof ipv4);
    return address;
}

static bool parse(char *text, struct in6_addr *address)
{
    struct in_addr ipv4;
    if (inet_pton(AF_INET, g_strstrip(text), &ipv4) != 1)
        return inet_pton(AF_INET6, text, address) == 1;
    *address = mapped(ipv4);
    return true;
}

/* `network` is like 10.0.0.1 or 10.0.0.0/8. One that can't be read holds no address. */
static bool is_within(const struct in6_addr *address, const char *network)
{
    g_auto(GStrv) parts = g_strsplit(network, "/", 2);
    struct in6_addr base;
    if (!parts[0] || !parse(parts[0], &base))
        return false;
    unsigned implied = strchr(parts[0], ':') ? 0 : 8 * IPV4_AT;
    guint64 bits = ADDRESS_BITS - implied;
    if (parts[1] && !g_ascii_string_to_unsigned(g_strstrip(parts[1]), 10, 0, bits, &bits, NULL))
        return false;
    for (unsigned bit = 0; bit < implied + bits; bit++)
        if ((address->s6_addr[bit / 8] ^ base.s6_addr[bit / 8]) & 0x80 >> bit % 8)
            return false;
    return true;
}

static bool is_proxy(const struct in6_addr *address)
{
    const char *setting = g_getenv("CROWDTUNE_TRUSTED_PROXY");
    g_auto(GStrv) networks = g_strsplit(setting ? setting : "", ",", -1);
    for (char **network = networks; *network; network++)
        if (is_within(address, *network))
            return true;
    return false;
}

/* Each proxy adds its caller at the end, in the last header of this name. Anyone can have written the rest.
 */
static GStrv forwarded_hops(const struct call *call)
{
    const char *last = "";
    const struct http_header *header;
    TAILQ_FOREACH (header, &call->request->req_headers, list)
        if (g_ascii_strcasecmp(header->header, "x-forwarded-for") == 0)
            last = header->value;
    return g_strsplit(last, ",", -1);
}

char *address_of(const struct call *call)
{
    const struct connection *peer = call->request->owner;
    struct in6_addr hop,
        address = peer->family == AF_INET6 ? peer->addr.ipv6.sin6_addr : mapped(peer->addr.ipv4.sin_addr);
    g_auto(GStrv) hops = forwarded_hops(call);
    for (unsigned left = g_strv_length(hops); left > 0 && is_proxy(&address) && parse(hops[left - 1], &hop);
         left--)
        address = hop;
    if (!IN6_IS_ADDR_V4MAPPED(&address))
        memset(address.s6_addr + SUBSCRIBER_BYTES, 0, sizeof address - SUBSCRIBER_BYTES);
    char text[INET6_ADDRSTRLEN];
    return g_strdup(inet_ntop(AF_INET6, &address, text, sizeof text));
}

struct db_argument address_pass(const struct call *call)
{
    g_autofree char *address = address_of(call);
    return db_pass_text(address);
}
