/* The secret that takes a seat back. The host stores only its hash. */
#ifndef HOST_TOKEN_H
#define HOST_TOKEN_H

#include "match/setup.h"

enum { TOKEN_TEXT = 33 }; /* 128 random bits in hexadecimal, with the NUL */

void token_draw(char token[TOKEN_TEXT]);

/* SHA-256, in hexadecimal. */
void token_hash(const char *token, char hash[PARLOR_TOKEN_HASH]);

#endif
