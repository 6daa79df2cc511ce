/* Taking the terminal over, and giving it back as it was. */
#ifndef TTY_DISPLAY_H
#define TTY_DISPLAY_H

#include "terminal/area.h"
#include "terminal/spool.h"

#include "kit/base/common.h"

#include <termios.h>

/* All zeroes is a closed one. */
typedef struct display {
    struct screen *curses;
    spool spool;
    int keyboard; /* the descriptor that keys come from */
    struct termios shell_modes;
    char notice[160]; /* that another type of terminal is assumed, or "" */
    bool taken;
    bool mouse; /* clicks are being reported */
} display;

/* Keys come from standard input, or from /dev/tty if `input_taken`. Returns 0 or PARLOR_EFAIL. */
int display_open(display *d, bool input_taken, parlor_error *error);
void display_close(display *d);

/* False while the shell runs the program in the background. */
bool display_in_foreground(const display *d);

/* Sets the modes, measures the window, and has the next frame drawn from scratch. May be called
 * again whenever something else has touched the terminal. */
void display_take(display *d);

/* Never waits: frames that a stalled terminal has yet to take are dropped. */
void display_release(display *d);

/* While clicks are reported the user cannot select text, so ask only when they mean something. */
void display_want_mouse(display *d, bool wanted);

/* Sends chosen parts of the next frame ahead of the rest. */
void display_choose_early(area part);
void display_send_early(display *d);

/* Sends what has been drawn. If the terminal does not take it all, it is behind, and no other frame
 * may be drawn until spool_send has got rid of the rest. */
void display_send_frame(display *d);
bool display_is_behind(const display *d);

#endif
