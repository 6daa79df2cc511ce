/* Makes a frame of whatever the user has open: a menu, the club, a review or the board. */
#ifndef TTY_PAINTER_H
#define TTY_PAINTER_H

#include "input/controls.h"
#include "invitation.h"
#include "terminal/display.h"

/* The owner keeps these up to date. */
typedef struct painter {
    display *display;
    buffer addresses; /* where services listen */
    invitation invitation;
    bool moved; /* a move has been made since the last frame */
} painter;

/* Draws and sends a frame. Returns the milliseconds until time alone outdates it, or 0 for never.
 */
int64_t painter_draw(painter *p, controls *c);

#endif
