/* What keys do. They wait in line until the table has answered the one before, so that each acts
 * on the position that it was meant for. */
#ifndef TTY_CONTROLS_H
#define TTY_CONTROLS_H

#include "keys.h"

#include <parlor/service.h>

enum { KEYS_PER_READ = 4096 };

typedef struct controls {
    const parlor_host *host;
    parlor_client *client;
    const parlor_table *table; /* may be NULL */
    bool ready;                /* every command so far has been answered */
    bool asking;               /* whether to give up the game for a new one */
    bool repaint;              /* the user asked for it; the owner resets this */
    char refusal[256];         /* why the last key did nothing, or "" */
    char warnings[1024];       /* a line each, oldest first, until dismissed */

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

#endif
