/* Decides whether a site's certificate is to be believed, and says why not. libwebsockets is not
 * left to do this: its own settings also trust a folder relative to the working one, cannot check
 * an IPv6 address, and do not tell the cause in every version. */
#ifndef REMOTE_TRUST_H
#define REMOTE_TRUST_H

#include "kit/base/common.h"

#include <openssl/ssl.h>

typedef struct trust {
    SSL_CTX *settings;
    const char *host;
    /* What became of the latest certificate. The owner clears both before each connection. */
    bool granted;
    char fault[512];
} trust;

/* Reads the system's authorities. `host` is a name or an IP address, and must outlive `t`, which
 * must not move. Returns 0 or PARLOR_EFAIL. */
int trust_open(trust *t, const char *host, parlor_error *error);
void trust_close(trust *t);

#endif
