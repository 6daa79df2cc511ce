/* What the club's pages know, and what each of them does. */
#ifndef TTY_CLUB_PAGES_H
#define TTY_CLUB_PAGES_H

#include "club/prompt.h"
#include "club_replies.h"
#include "pages/menu.h"
#include "ticker.h"

typedef enum club_presence { CLUB_UNASKED, CLUB_ASKED, CLUB_ABSENT, CLUB_PRESENT } club_presence;

/* All zeroes is a closed one, on a host of which nothing is known. */
typedef struct club {
    club_presence presence;
    club_replies replies;
    menu_facts facts; /* the owner sets these before each call */
    int seat;
    ticker ticker;

    bool open;
    club_page_id page;
    club_page_id behind; /* where Esc leads */
    sheet sheet;
    int selected[CLUB_PAGES];
    char chosen[DEED_TEXT]; /* the selected row's command, by which it is found when rows move */
    prompt prompt;
    uint64_t polled;

    game_form play, race, leaders;
    char player[PARLOR_NAME]; /* whose profile is shown; "" is the user's */
    int days_back;            /* of the daily game that is shown */
    int field_page;
    bool has_left_race;      /* for one of its replays; its result is still shown */
    char pairing[DEED_TEXT]; /* the command with which an opponent is being looked for */
    uint64_t pairing_since;
    char usual_game[DEED_TEXT]; /* what followed `pair` the last time, in any run */

    /* The owner carries these out, and clears them. */
    buffer command;   /* that the user has chosen */
    buffer questions; /* commands that only fetch what is shown, a line each */
    buffer copied;
} club;

/* Whether the table that is shown is on a host with a club. */
static inline bool club_is_here(const club *c) {
    return c->presence == CLUB_PRESENT && c->facts.abilities & PARLOR_MAY_CHOOSE;
}

typedef struct club_page {
    const char *tab;
    void (*build)(club *c, sheet *s);
    /* The others may be NULL. */
    void (*ask)(club *c); /* when it is opened, and when one of its rows has been adjusted */
    void (*poll)(club *c);
    bool (*press)(club *c, int key); /* returns whether it has taken the key */
    /* Draws what is not rows. Returns the rows that it has taken at the top of `where`. */
    int (*draw)(club *c, area where, const palette *p);
    bool fills_window; /* so `draw` is all there is to it */
} club_page;

extern const club_page lobby_club_page, play_page, pairing_page, races_page, race_page, daily_page,
    leaders_page, profile_page, account_page, link_page, recovery_page;

/* Adds one command to `questions`. It stays one, whatever a host's words in it may hold. */
PRINTF_LIKE(2, 3) void club_ask(club *c, const char *pattern, ...);

/* Each sets its form up from the `games` reply. */
void play_page_load(club *c);
void races_page_load(club *c);
void leaders_page_load(club *c);

/* Appends the `pair` command for what has been chosen; nothing if the host has no game for two. */
void play_page_add_pairing(const club *c, buffer *command);

/* Takes the key that gives that command, which works in the lobby too. */
bool play_page_press(club *c, int key);

/* Appends such a command in words, as the game's title and "3+2, rated". */
void play_page_describe(const club *c, const char *command, buffer *out);

/* Adds a row for each race that is listed, under a heading. Codes are padded to `code_width`. */
void races_page_add_rows(const club *c, sheet *s, int code_width);

/* Appends "2048, size=5, first to 512" for a `race`. */
void races_page_describe(const club *c, const json_t *race, buffer *out);

/* Adds a row for a finished game of the player who had its `seat`. */
void profile_page_add_game(const club *c, sheet *s, const json_t *game);

/* Adds a row for a racer or a leader who has a place, a name and a score. */
deed *leaders_page_add_score(sheet *s, const json_t *entry, bool own);

#endif
