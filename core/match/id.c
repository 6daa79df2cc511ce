#include "match/id.h"

#include "kit/base/secrets.h"

#include <inttypes.h>
#include <sha2.h>
#include <string.h>

/* Without i, l, o and u, which are misread or spell words. */
static void spell(char id[PARLOR_ID], const uint8_t *bytes) {
    static const char alphabet[] = "0123456789abcdefghjkmnpqrstvwxyz";
    for (size_t i = 0; i < ID_LETTERS; i++)
        id[i] = alphabet[bytes[i] % 32];
    id[ID_LETTERS] = '\0';
}

void id_draw(char id[PARLOR_ID]) {
    uint64_t bits[] = {secret_number(), secret_number()};
    spell(id, (const uint8_t *)bits);
}

void id_of_bytes(char id[PARLOR_ID], const char *bytes, size_t length) {
    SHA2_CTX hash;
    uint8_t digest[SHA256_DIGEST_LENGTH];
    SHA256Init(&hash);
    SHA256Update(&hash, (const uint8_t *)bytes, length);
    SHA256Final(digest, &hash);
    spell(id, digest);
}

void id_derive(setup *s, const char *table, uint64_t seq, int64_t time) {
    char facts[4 * PARLOR_NAME];
    PRINT(facts, "%" PRIu64 "\n%" PRIu64 "\n%" PRId64 "\n%s\n%s\n%s\n%s", s->seed, seq, time, table,
          s->game->name, s->players[0], s->players[1]);
    id_of_bytes(s->id, facts, strlen(facts));
}

bool id_is_sound(const char *text) {
    size_t length = strspn(text, "0123456789abcdefghijklmnopqrstuvwxyz");
    return length >= 8 && length < PARLOR_ID && !text[length];
}
