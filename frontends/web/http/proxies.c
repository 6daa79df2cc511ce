#include "http/proxies.h"

#include "http/head.h"
#include "kit/base/text.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>

enum { ALL_BITS = 128, BITS_OF_IPV4 = 32 };

/* All who cannot be told apart share the caps of one address. */
#define UNKNOWN_CLIENT "unknown"

static struct in6_addr mapped(struct in_addr four) {
    struct in6_addr six = {.s6_addr = {[10] = 0xFF, [11] = 0xFF}};
    memcpy(&six.s6_addr[12], &four, sizeof four);
    return six;
}

static bool parse_address(const char *text, struct in6_addr *six) {
    struct in_addr four;
    if (inet_pton(AF_INET, text, &four) != 1)
        return inet_pton(AF_INET6, text, six) == 1;
    *six = mapped(four);
    return true;
}

static int read_range(address_range *range, char *text, parlor_error *error) {
    char *length = text;
    const char *first = strsep(&length, "/");
    if (!parse_address(first, &range->first))
        return INVALID(error,
                       "--trust-proxy takes IP addresses or ranges, such as 127.0.0.1,10.0.0.0/8, "
                       "and '%.60s' is neither",
                       first);
    unsigned most = strchr(first, ':') ? ALL_BITS : BITS_OF_IPV4;
    uint64_t bits = most;
    if (length && (!parse_number(length, &bits) || bits > most))
        return INVALID(error, "--trust-proxy: the length after %s/ must be from 0 to %u", first,
                       most);
    range->bits = (unsigned)bits + ALL_BITS - most;
    return 0;
}

int proxies_read(proxies *p, const char *list, parlor_error *error) {
    char *copy = list ? str_copy(list) : NULL;
    int status = 0;
    for (char *rest = copy; rest && status == 0;)
        status = p->count < COUNT_OF(p->ranges)
                     ? read_range(&p->ranges[p->count++], text_trim(strsep(&rest, ",")), error)
                     : INVALID(error, "--trust-proxy takes at most %zu addresses or ranges",
                               COUNT_OF(p->ranges));
    free(copy);
    return status;
}

static bool is_in_range(const address_range *range, const struct in6_addr *six) {
    unsigned whole = range->bits / 8, rest = range->bits % 8;
    return memcmp(&range->first, six, whole) == 0 &&
           (!rest || (range->first.s6_addr[whole] ^ six->s6_addr[whole]) >> (8 - rest) == 0);
}

static bool is_trusted(const proxies *p, const struct in6_addr *six) {
    for (size_t i = 0; i < p->count; i++)
        if (is_in_range(&p->ranges[i], six))
            return true;
    return false;
}

static bool other_end(int fd, struct in6_addr *six) {
    struct sockaddr_storage peer = {0};
    if (getpeername(fd, (struct sockaddr *)&peer, &(socklen_t){sizeof peer}) < 0)
        return false;
    *six = peer.ss_family == AF_INET ? mapped(((struct sockaddr_in *)&peer)->sin_addr)
                                     : ((struct sockaddr_in6 *)&peer)->sin6_addr;
    return true;
}

bool proxies_include(const proxies *p, int fd) {
    struct in6_addr six;
    return p->count && other_end(fd, &six) && is_trusted(p, &six);
}

/* Some proxies add the client's port. */
static bool parse_entry(const char *text, struct in6_addr *six) {
    address entry = {0};
    parlor_error unused;
    return address_parse(text, &entry, &unused) == 0 && parse_address(entry.host, six);
}

static void name_group(const struct in6_addr *six, char peer[ADDRESS_TEXT]) {
    struct sockaddr_storage client = {.ss_family = IN6_IS_ADDR_V4MAPPED(six) ? AF_INET : AF_INET6};
    if (client.ss_family == AF_INET)
        memcpy(&((struct sockaddr_in *)&client)->sin_addr, &six->s6_addr[12], BITS_OF_IPV4 / 8);
    else
        ((struct sockaddr_in6 *)&client)->sin6_addr = *six;
    address_group(&client, peer);
}

/* Each proxy appends the address that it sees, so whatever stands further left than the first
 * stranger is that stranger's own word. */
void proxies_name_client(const proxies *p, int fd, const buffer *head, char peer[ADDRESS_TEXT]) {
    char *list = head_values(head, "x-forwarded-for");
    struct in6_addr hop;
    bool is_known = other_end(fd, &hop);
    for (bool more = true; more && is_known && is_trusted(p, &hop);) {
        char *comma = strrchr(list, ',');
        const char *entry = text_trim(comma ? comma + 1 : list);
        is_known = !*entry || parse_entry(entry, &hop);
        more = comma != NULL;
        if (comma)
            *comma = '\0';
    }
    if (is_known)
        name_group(&hop, peer);
    else
        print_into(peer, ADDRESS_TEXT, UNKNOWN_CLIENT);
    free(list);
}
