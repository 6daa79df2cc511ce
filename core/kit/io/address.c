#include "kit/io/address.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <string.h>
#include <unistd.h>

int address_parse(const char *text, address *parsed, parlor_error *error) {
    const char *host = text;
    size_t length = strlen(text);
    const char *port = NULL;
    const char *colon = strchr(text, ':');
    if (text[0] == '[') {
        const char *bracket = strchr(text, ']');
        if (!bracket || (bracket[1] && bracket[1] != ':'))
            return INVALID(error, "'%s' is not an address; write IPv6 as [::1]:PORT", text);
        length = (size_t)(bracket - ++host);
        port = bracket[1] ? bracket + 2 : NULL;
    } else if (colon && !strchr(colon + 1, ':')) {
        length = (size_t)(colon - text);
        port = colon + 1;
    } else if (!text[strspn(text, "-0123456789")]) {
        length = 0;
        port = text;
    }
    uint64_t number = 0;
    if (port && (!parse_number(port, &number) || number > UINT16_MAX))
        return INVALID(error, "the port in '%s' must be a number from 0 to 65535", text);
    if (length >= sizeof parsed->host)
        return INVALID(error, "the host name is too long");
    if (length)
        PRINT(parsed->host, "%.*s", (int)length, host);
    if (port)
        PRINT(parsed->port, "%d", (int)number);
    return 0;
}

static int listen_on(const struct addrinfo *place) {
    int fd = socket(place->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return -errno;
    int on = 1;
    setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    if (bind(fd, place->ai_addr, place->ai_addrlen) == 0 && listen(fd, SOMAXCONN) == 0)
        return fd;
    int cause = errno;
    close(fd);
    return -cause;
}

int address_listen(const char *text, const char *flag, parlor_error *error) {
    address wanted = {.host = "127.0.0.1"};
    if (address_parse(text, &wanted, error) < 0)
        return INVALID(error, "%s: %s", flag, error->message);
    if (!*wanted.port)
        return INVALID(error, "%s takes [HOST:]PORT, and '%s' has no port", flag, text);
    struct addrinfo *found;
    int status = getaddrinfo(wanted.host, wanted.port,
                             &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (status)
        return FAIL(error, "cannot listen on %s: %s", text, gai_strerror(status));
    /* Of a name with both kinds of address, IPv4 is the one that every client can reach. */
    const struct addrinfo *place = found;
    while (place->ai_family != AF_INET && place->ai_next)
        place = place->ai_next;
    int fd = listen_on(place);
    freeaddrinfo(found);
    if (fd >= 0)
        return fd;
    bool six = strchr(wanted.host, ':') != NULL;
    return FAIL(error, "cannot listen on %s%s%s:%s: %s; choose another with %s (port 0 picks one)",
                six ? "[" : "", wanted.host, six ? "]" : "", wanted.port,
                fd == -EADDRINUSE ? "the port is already in use" : strerror(-fd), flag);
}

void address_of_socket(int fd, char text[ADDRESS_TEXT]) {
    struct sockaddr_storage bound = {0};
    socklen_t size = sizeof bound;
    address name = {"?", "?"};
    if (getsockname(fd, (struct sockaddr *)&bound, &size) == 0)
        getnameinfo((struct sockaddr *)&bound, size, name.host, sizeof name.host, name.port,
                    sizeof name.port, NI_NUMERICHOST | NI_NUMERICSERV);
    print_into(text, ADDRESS_TEXT, bound.ss_family == AF_INET6 ? "[%s]:%s" : "%s:%s", name.host,
               name.port);
}

bool address_is_loopback(const struct sockaddr_storage *peer) {
    if (peer->ss_family == AF_INET)
        return ntohl(((const struct sockaddr_in *)peer)->sin_addr.s_addr) >> 24 == 127;
    const struct in6_addr *six = &((const struct sockaddr_in6 *)peer)->sin6_addr;
    return IN6_IS_ADDR_LOOPBACK(six) || (IN6_IS_ADDR_V4MAPPED(six) && six->s6_addr[12] == 127);
}

void address_group(const struct sockaddr_storage *peer, char text[ADDRESS_TEXT]) {
    text[0] = '\0';
    if (address_is_loopback(peer))
        return;
    if (peer->ss_family == AF_INET) {
        inet_ntop(AF_INET, &((const struct sockaddr_in *)peer)->sin_addr, text, ADDRESS_TEXT);
        return;
    }
    struct in6_addr six = ((const struct sockaddr_in6 *)peer)->sin6_addr;
    if (!IN6_IS_ADDR_V4MAPPED(&six))
        memset(&six.s6_addr[8], 0, 8);
    inet_ntop(AF_INET6, &six, text, ADDRESS_TEXT);
}
