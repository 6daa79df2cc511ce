/* Turns a terminal's bytes into key presses. ncurses is not used for this: it hands over the
 * sequences that it does not know letter by letter, and letters move tiles. */
#ifndef TTY_KEYS_H
#define TTY_KEYS_H

#include "kit/base/common.h"

/* A key is a byte, or one of these. */
enum {
    PRESS_NOTHING = -1,
    PRESS_LEFT = 256,
    PRESS_RIGHT,
    PRESS_UP,
    PRESS_DOWN,
    PRESS_HOME,
    PRESS_END,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_WHEEL_UP,
    PRESS_WHEEL_DOWN,
    PRESS_ESCAPE,
    PRESS_PASTED = 512,    /* plus a byte */
    PRESS_CLICK = 1 << 24, /* plus row * CLICK_SPAN + column, both from 0 */
};

enum { CLICK_SPAN = 1 << 12 };

#define CONTROL(letter) ((letter) - '@')

static inline bool key_is_enter(int key) {
    return key == '\r' || key == '\n';
}

/* Enter or space. */
static inline bool key_chooses(int key) {
    return key_is_enter(key) || key == ' ';
}

static inline bool key_is_backspace(int key) {
    return key == 0x7F || key == '\b';
}

/* How far an arrow goes down, and to the right: 1, -1 or 0. */
static inline int arrow_rows(int key) {
    return (key == PRESS_DOWN) - (key == PRESS_UP);
}

static inline int arrow_columns(int key) {
    return (key == PRESS_RIGHT) - (key == PRESS_LEFT);
}

static inline bool key_is_click(int key) {
    return key >= PRESS_CLICK;
}

static inline int click_row(int key) {
    return (key - PRESS_CLICK) / CLICK_SPAN;
}

static inline int click_column(int key) {
    return key % CLICK_SPAN;
}

/* With wasd and hjkl as arrows. */
int key_as_arrow(int key);

typedef enum key_state { IN_TEXT, IN_ESCAPE, IN_SEQUENCE, IN_STRING, IN_OLD_MOUSE } key_state;

/* All zeroes is a fresh one. */
typedef struct key_decoder {
    key_state state;
    char sequence[24]; /* what followed the escape */
    size_t length;
    bool pasting;
    bool keeps_pastes; /* as PRESS_PASTED keys; the owner sets this */
    uint64_t heard;    /* when bytes last came, in milliseconds */
} key_decoder;

/* Decodes one read into at most `length` keys and returns their number. Unknown sequences and
 * unwanted bracketed pastes yield none. */
size_t keys_decode(key_decoder *decoder, const char *bytes, size_t length, uint64_t now, int *keys);

#endif
