#include "kit/base/secrets.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

uint64_t secret_number(void) {
    uint64_t number;
    if (uv_random(NULL, NULL, &number, sizeof number, 0, NULL) < 0)
        abort();
    return number;
}

void secret_draw(char secret[SECRET_TEXT]) {
    print_into(secret, SECRET_TEXT, "%016" PRIx64 "%016" PRIx64, secret_number(), secret_number());
}

static const char letters[] = "BCDFGHJKMNPQRTVWXZ";

void secret_draw_code(char *code, size_t length) {
    uint64_t bits = secret_number();
    for (size_t i = 0; i < length; i++, bits /= sizeof letters - 1)
        code[i] = letters[bits % (sizeof letters - 1)];
    code[length] = '\0';
}

bool secret_may_be_code(const char *word) {
    while (*word && strchr(letters, toupper((unsigned char)*word)))
        word++;
    return !*word;
}
