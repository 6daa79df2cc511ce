/* What the user has open, and the commands that they give. Keys change it through typing.c and
 * bindings.c, and the host through the client's events. */
#ifndef TTY_CONTROLS_H
#define TTY_CONTROLS_H

#include "club/club.h"
#include "coach_replies.h"
#include "draw/layout.h"
#include "draw/motion.h"
#include "pages/menu.h"
#include "pages/review_page.h"
#include "tidings.h"

#include <parlor/service.h>

typedef struct controls {
    const parlor_host *host;
    palette *palette;
    keymap keys;
    parlor_client *client;
    const parlor_table *table; /* may be NULL */
    bool ready;                /* every command so far has been answered */
    bool quitting;             /* no further key has its turn */
    bool repaint;              /* the user asked for it; the owner resets this */
    char refusal[256];         /* why the last key did nothing, or "" */
    char warnings[1024];       /* a line each, oldest first, until dismissed */
    char sleeping[256];        /* what the host said when the user's game fell asleep, or "" */
    bool refused_offline;      /* `refusal` holds only while the table has a note */
    bool seated;               /* when a position was last shown */
    const char *question;      /* that waits for y or n; or NULL */
    buffer if_agreed;          /* the command that y gives */

    menu menu;
    club club; /* lies between the menu and the board */
    coach_replies coach;
    review_page review_page;
    motion motion;
    tidings tidings;
    layout layout; /* of the last frame, for clicks; the owner sets this */
    int cursor;
    char level[32]; /* the computer last played against, or "" */
} controls;

void controls_warn(controls *c, const char *text);
void controls_free(controls *c);

uint32_t controls_abilities(const controls *c);
menu_facts controls_facts(const controls *c);

/* Gives a command; or, if the host has a question about it, puts that to the user first. */
void controls_submit(controls *c, const char *command);
void controls_answer(controls *c, bool agreed);
void controls_send(controls *c, const char *command); /* without asking */

/* The club's pages need the facts before they are called, and say afterwards what they want. */
club *controls_brief_club(controls *c);
void controls_serve_club(controls *c);
bool controls_show_club(const controls *c);

/* Asks again for what the open page shows, if that changes without the host telling. */
void controls_refresh(controls *c);

void controls_step_to(controls *c, size_t position); /* and pauses there */
void controls_grant(controls *c, menu_wish wish);

#endif
