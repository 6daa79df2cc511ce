#include "support/ports.h"

#include "kit/io/address.h"

#include <netinet/in.h>
#include <stdlib.h>
#include <sys/socket.h>

/* A socket that is bound and does not listen keeps its port from those who ask for any. */
const char *free_address(void) {
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), on = 1;
    struct sockaddr_in any = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    ck_assert_int_eq(setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on), 0);
    ck_assert_int_eq(bind(fd, (struct sockaddr *)&any, sizeof any), 0);
    char text[ADDRESS_TEXT];
    address_of_socket(fd, text);
    return textf("%s", text);
}

const char *free_port(void) {
    return port_of(free_address());
}

const char *port_of(const char *where) {
    const char *colon = strrchr(where, ':');
    return colon ? colon + 1 : where;
}

bool is_listening(const char *where) {
    return strstr(file_read("/proc/net/tcp"),
                  textf("0100007F:%04lX 00000000:0000 0A", strtoul(port_of(where), NULL, 10)));
}
