/* One frame: the board and the words around it. */
#ifndef TTY_SCENE_H
#define TTY_SCENE_H

#include "club_replies.h"
#include "draw/layout.h"
#include "draw/motion.h"
#include "invitation.h"
#include "terminal/display.h"
#include "terminal/palette.h"
#include "ticker.h"
#include "tidings.h"

#include "kit/base/json.h"
#include "kit/present/keymap.h"

#include <parlor/service.h>

typedef struct scene {
    display *display;
    const palette *palette;
    const keymap *keys;
    const parlor_table *table; /* may be NULL */
    uint32_t abilities;
    int seat;              /* the user's, or -1 */
    int bot_seat;          /* that of the user's bot, whom they only watch; or -1 */
    const char *user;      /* their name in the next game */
    const char *addresses; /* these four may be "" */
    const char *warnings;
    const char *refusal;
    const char *sleeping;
    const char *question; /* that waits for y or n; or NULL */
    const json_t *hint;   /* these two may be NULL */
    const json_t *review;
    const invitation *invitation;
    const club_replies *club;
    ticker *ticker;
    const motion *motion;
    const tidings *tidings;
    int cursor;
    bool moved; /* a move has been made since the last frame */
} scene;

/* Draws all of it; ncurses sends only what has changed. Returns where things went. */
layout scene_draw(const scene *s);

#endif
