/* What keys can do right now: the host's PARLOR_MAY_ bits, and these that follow from the game. */
#ifndef TTY_ABILITIES_H
#define TTY_ABILITIES_H

#include <parlor/service.h>

enum {
    IN_CLUB = 1 << 20,       /* its pages are shown; no key of the board works then */
    HAS_CLUB = 1 << 21,      /* the table is on a host that has one */
    HAS_STANDINGS = 1 << 22, /* of the race or the daily game that is shown */
    CAN_REMATCH = 1 << 23,   /* the user's race has ended */
    CAN_STEER = 1 << 24,     /* moves are directions */
    CAN_CHOOSE = 1 << 25,    /* moves are cells */
    CAN_SWITCH = 1 << 26,    /* between a second person and the computer */
    IN_PLAY = 1 << 27,       /* someone is to move */
    IN_AUTOPLAY = 1 << 28,
    IN_REVIEW = 1 << 29, /* a recording whose moves have been graded */
    CAN_WAKE = 1 << 30,  /* the user's game sleeps on the host, and no other is shown */
};

/* `table` may be NULL. */
uint32_t abilities_at(const parlor_table *table, uint32_t allowed);

/* The value of one of the game's options, or NULL. */
const char *table_option(const parlor_table *table, const char *name);

/* Whether it shows a recording, whose positions can be visited. A live table
 * moves on and forgets. `table` may be NULL. */
bool table_is_recorded(const parlor_table *table);

static inline bool able(uint32_t abilities, uint32_t needs) {
    return (abilities & needs) == needs;
}

#endif
