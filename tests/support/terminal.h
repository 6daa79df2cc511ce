/* A program on a pseudo-terminal of its own, seen as a person would see it, through libvterm. */
#ifndef SUPPORT_TERMINAL_H
#define SUPPORT_TERMINAL_H

#include "support/process.h"

#include <termios.h>

#define ARROW_UP "\033[A"
#define ARROW_DOWN "\033[B"
#define ARROW_RIGHT "\033[C"
#define ARROW_LEFT "\033[D"

/* So many slides that some tiles merge, whatever the seed. */
#define SCORING_KEYS "wasdwasdwasdwasdwasdwasd"

typedef struct terminal {
    pid_t pid; /* 0 once it has been waited for */
    int fd;    /* the master side; -1 after a hang-up */
    int rows;
    int columns;
    buffer output; /* every byte so far */
    bool cursor_visible;
    bool alternate_screen;
    size_t scrolled; /* rows that went into the scrollback */

    struct VTerm *emulator;
    size_t emulated;
    buffer text;
    struct termios first_modes;
} terminal;

/* How a cell looks. Colours are 0xRRGGBB as xterm shows them, after any reversing. */
typedef struct appearance {
    uint32_t text;
    uint32_t ground;
    bool bold;
    bool underlined;
} appearance;

/* PLAY("--seed", "1") starts parlor in an xterm-256color of 80x24. */
#define PLAY(...) terminal_start("xterm-256color", 80, 24, ARGV(PARLOR_PROGRAM, __VA_ARGS__))

/* The terminal is its standard input, output and error, and its controlling terminal. */
NEVER_NULL terminal *terminal_start(const char *type, int columns, int rows,
                                    const char *const *argv);

/* Sends the bytes in one write. */
void terminal_type(terminal *t, const char *keys);
void terminal_resize(terminal *t, int columns, int rows);
void terminal_hang_up(terminal *t);

/* Takes in whatever has been written, without waiting. */
void terminal_update(terminal *t);

/* The screen now, a line to a row, without trailing spaces. Valid until the next call. */
NEVER_NULL const char *terminal_text(terminal *t);

/* The row on which `text` first stands, or -1. */
int terminal_row_of(terminal *t, const char *text);

/* The first cell of an ASCII word, at the lowest place where it stands on the screen. */
appearance terminal_appearance(terminal *t, const char *word);

/* Each waits, and shows the screen if it has to give up. */
#define await_text(t, text) terminal_await(t, text, true, __FILE__, __LINE__)
#define await_no_text(t, text) terminal_await(t, text, false, __FILE__, __LINE__)
void terminal_await(terminal *t, const char *text, bool wanted, const char *file, int number);

/* Types the keys, and waits for the text. */
#define press_until(t, keys, text) (terminal_type(t, keys), await_text(t, text))

/* Waits for `text`, and clicks its first character. */
void terminal_click(terminal *t, const char *text);

/* The word that follows `text` on the screen, once that is there. */
NEVER_NULL const char *terminal_word_after(terminal *t, const char *text);

/* Waits for the exit. Returns the status, which is 128 + N after signal N. */
int terminal_wait(terminal *t);

/* Types `q`, after which the status must be 0. */
void terminal_quit(terminal *t);

/* Whether the modes, the cursor, the screen and pasting are as they were at the start. */
bool terminal_is_restored(terminal *t);

#endif
