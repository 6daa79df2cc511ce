/* TCP addresses as users write them: PORT, HOST, HOST:PORT, [IPv6]:PORT. */
#ifndef KIT_ADDRESS_H
#define KIT_ADDRESS_H

#include "kit/base/common.h"

#include <sys/socket.h>

typedef struct address {
    char host[256];
    char port[8];
} address;

enum { ADDRESS_TEXT = 64 };

/* What `text` leaves out stays as it is in `*parsed`. Returns 0 or PARLOR_EINVAL. */
int address_parse(const char *text, address *parsed, parlor_error *error);

/* Opens a non-blocking socket that listens on [HOST:]PORT, on loopback unless a host is given.
 * Returns the descriptor, PARLOR_EINVAL or PARLOR_EFAIL. `flag` is named in errors. */
int address_listen(const char *text, const char *flag, parlor_error *error);

/* Writes where a socket is really bound, as HOST:PORT. */
void address_of_socket(int fd, char text[ADDRESS_TEXT]);

/* What caps per address count by: an IPv4 address, an IPv6 /64, or "" for loopback. */
void address_group(const struct sockaddr_storage *peer, char text[ADDRESS_TEXT]);

bool address_is_loopback(const struct sockaddr_storage *peer);

#endif
