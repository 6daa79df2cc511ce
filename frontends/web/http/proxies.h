/* The proxies that the operator trusts, and who they say that their client is. */
#ifndef WEB_PROXIES_H
#define WEB_PROXIES_H

#include "kit/base/buffer.h"
#include "kit/io/address.h"

#include <netinet/in.h>

/* IPv4 is kept in its IPv6 form. */
typedef struct address_range {
    struct in6_addr first;
    unsigned bits;
} address_range;

/* All zeroes trusts nobody. */
typedef struct proxies {
    address_range ranges[64];
    size_t count;
} proxies;

/* Reads --trust-proxy, which may be NULL. Returns 0 or PARLOR_EINVAL. */
int proxies_read(proxies *p, const char *list, parlor_error *error);

/* Whether one of them is at the other end of a socket. */
bool proxies_include(const proxies *p, int fd);

/* For a request from one of them: the last address in X-Forwarded-For that is none of theirs, as
 * address_group gives it. If the request names nobody, that is the proxy itself. */
void proxies_name_client(const proxies *p, int fd, const buffer *head, char peer[ADDRESS_TEXT]);

#endif
