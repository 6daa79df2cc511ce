/* The tokens of the seats that a guest of /basic can come back to. Cookies keep them for longer
 * than a session. */
#ifndef WEB_BASIC_TICKETS_H
#define WEB_BASIC_TICKETS_H

#include "web.h"

typedef struct tickets {
    char latest[SECRET_TEXT];
    char earlier[SECRET_TEXT]; /* of a game for one, which waits while the guest is elsewhere */
    char table[PARLOR_NAME];   /* of the latest; "" if only a cookie has told of it */
    bool would_wait;           /* the latest's game, as far as is known */
    /* A host that does not know a token may be on the wrong data folder. So it stays in its cookie,
     * and is only not offered again while this visit lasts. */
    bool latest_is_unknown, earlier_is_unknown;
} tickets;

void tickets_open(tickets *t, const connection *c);

/* Takes the events of a client, whose seat is `seat` and whose last command was `command`. */
void tickets_hear(tickets *t, const parlor_event *event, int seat, const char *command);

#endif
