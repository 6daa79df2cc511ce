/* The secret that takes a seat back. The host stores only its hash. */
#ifndef HOST_TOKEN_H
#define HOST_TOKEN_H

#include "kit/base/secrets.h"
#include "match/setup.h"

/* SHA-256, in hexadecimal. */
void token_hash(const char *token, char hash[PARLOR_TOKEN_HASH]);

#endif
