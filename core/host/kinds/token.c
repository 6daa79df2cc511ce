#include "host/kinds/token.h"

#include <sha2.h>
#include <string.h>

void token_hash(const char *token, char hash[PARLOR_TOKEN_HASH]) {
    SHA256Data((const uint8_t *)token, strlen(token), hash);
}
