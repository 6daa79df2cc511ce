/* What must not be guessed: from the system's generator, which aborts if it fails. */
#ifndef KIT_SECRETS_H
#define KIT_SECRETS_H

#include "kit/base/common.h"

enum { SECRET_TEXT = 33 }; /* 128 random bits in hexadecimal, with the NUL */

uint64_t secret_number(void);
void secret_draw(char secret[SECRET_TEXT]);

/* Up to 15 capitals for people to pass on, and a NUL. There are no vowels, so that a code spells
 * nothing, and nothing that looks like a digit. */
void secret_draw_code(char *code, size_t length);

/* Whether a word has only the letters of such a code, in either case. */
bool secret_may_be_code(const char *word);

#endif
