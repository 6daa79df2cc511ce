#include "host/kinds/token.h"

#include "kit/base/common.h"
#include "match/chance.h"

#include <inttypes.h>
#include <sha2.h>
#include <string.h>

void token_draw(char token[TOKEN_TEXT]) {
    print_into(token, TOKEN_TEXT, "%016" PRIx64 "%016" PRIx64, chance_fresh_seed(),
               chance_fresh_seed());
}

void token_hash(const char *token, char hash[PARLOR_TOKEN_HASH]) {
    SHA256Data((const uint8_t *)token, strlen(token), hash);
}
