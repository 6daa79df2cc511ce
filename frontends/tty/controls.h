/* What keys do. They wait in line until the table has answered the one before, so that each acts
 * on the position that it was meant for. */
#ifndef TTY_CONTROLS_H
#define TTY_CONTROLS_H

#include "coach.h"
#include "keys.h"
#include "menu.h"
#include "motion.h"
#include "report.h"

#include <parlor/service.h>

enum { KEYS_PER_READ = 4096 };

typedef struct controls {
    const parlor_host *host;
    palette *palette;
    parlor_client *client;
    const parlor_table *table; /* may be NULL */
    bool ready;                /* every command so far has been answered */
    bool repaint;              /* the user asked for it; the owner resets this */
    char refusal[256];         /* why the last key did nothing, or "" */
    char warnings[1024];       /* a line each, oldest first, until dismissed */
    const char *question;      /* that waits for y or n; or NULL */
    buffer if_agreed;          /* the command that y gives */

    menu menu;
    coach coach;
    report report;
    motion motion;
    layout layout; /* of the last frame, for clicks; the owner sets this */
    int cursor;
    char level[32]; /* the computer last played against, or "" */

    key_decoder decoder;
    int keys[KEYS_PER_READ];
    size_t next;
    size_t count;
    bool spilling; /* the last read was part of a long paste */
} controls;

/* Whether keys are still in line. No more may be typed until they have had their turn. */
bool controls_busy(const controls *c);

/* Takes one read of 1 to KEYS_PER_READ bytes. `now` is in milliseconds. */
void controls_type(controls *c, const char *bytes, size_t length, uint64_t now);

/* Takes the client's events. */
void controls_hear(controls *c, const parlor_event *event);

void controls_warn(controls *c, const char *text);
void controls_free(controls *c);

uint32_t controls_abilities(const controls *c);
menu_facts controls_facts(const controls *c);

/* For bindings. */
void controls_submit(controls *c, const char *command);
void controls_ask(controls *c, const char *question, const char *command);
void controls_replace_game(controls *c, const char *command); /* asks first in mid-game */
void controls_step_to(controls *c, size_t position);          /* and pauses there */
void controls_grant(controls *c, menu_wish wish);

#endif
