/* What the board tells only for a move or so, because it is news. */
#ifndef TTY_TIDINGS_H
#define TTY_TIDINGS_H

#include <parlor/table.h>

/* All zeroes has nothing to tell. */
typedef struct tidings {
    char remark[256]; /* what the host said of a best score that a new name leaves behind, or "" */
    bool became_practice;
    int banner_moves; /* after so many more, the banner of a game that goes on is old */

    /* The game as it was last heard of. */
    char id[PARLOR_ID];
    bool practice;
    char banner[sizeof((parlor_view *)0)->banner];
} tidings;

/* Takes the client's events. */
void tidings_hear(tidings *t, const parlor_event *event);

#endif
