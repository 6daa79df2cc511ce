/* Turns a terminal's bytes into key presses. ncurses is not used for this: it hands over the
 * sequences that it does not know letter by letter, and letters move tiles. */
#ifndef TTY_KEYS_H
#define TTY_KEYS_H

#include "kit/base.h"

/* A key is a byte, with letters in lower case, or one of these. */
enum {
    PRESS_NOTHING = -1,
    PRESS_LEFT = 256,
    PRESS_RIGHT,
    PRESS_UP,
    PRESS_DOWN,
    PRESS_HOME,
    PRESS_END,
    PRESS_ESCAPE,
};

typedef enum key_state { IN_TEXT, IN_ESCAPE, IN_SEQUENCE, IN_STRING } key_state;

/* All zeroes is a fresh one. */
typedef struct key_decoder {
    key_state state;
    char sequence[16]; /* what followed the escape */
    size_t length;
    bool pasting;
    uint64_t heard; /* when bytes last came, in milliseconds */
} key_decoder;

/* Decodes one read into at most `length` keys and returns their number. Unknown sequences and
 * bracketed pastes yield none. */
size_t keys_decode(key_decoder *decoder, const char *bytes, size_t length, uint64_t now, int *keys);

#endif
