#include "kit/base/secrets.h"

#include <inttypes.h>
#include <stdlib.h>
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

void secret_draw_code(char *code, size_t length) {
    static const char letters[] = "BCDFGHJKMNPQRTVWXZ";
    uint64_t bits = secret_number();
    for (size_t i = 0; i < length; i++, bits /= sizeof letters - 1)
        code[i] = letters[bits % (sizeof letters - 1)];
    code[length] = '\0';
}
