/* A page of the club as data: some words, and rows that each say what choosing them does. It is
 * built afresh from the host's replies for every key and every frame. */
#ifndef TTY_SHEET_H
#define TTY_SHEET_H

#include "pages/game_form.h"

typedef enum club_page_id {
    CLUB_SAME,
    CLUB_LOBBY, /* the tabs, in their order */
    CLUB_PLAY,
    CLUB_RACES,
    CLUB_DAILY,
    CLUB_LEADERS,
    CLUB_PROFILE,
    CLUB_ACCOUNT,
    CLUB_PAIRING, /* these have none */
    CLUB_RACE,
    CLUB_LINK,
    CLUB_RECOVERY,
    CLUB_BOARD, /* no page, but the way back to the table */
    CLUB_PAGES,
} club_page_id;

/* What is asked before a command is given. */
typedef struct query {
    const char *title;
    const char *about;
    bool takes_text; /* which ends the command; otherwise the answer is yes or no */
} query;

enum { DEED_TEXT = 256 };

/* What Enter does on a row; all zeroes is nothing. */
typedef struct deed {
    const char *verb; /* for the row of keys */
    char command[DEED_TEXT];
    const query *query;
    club_page_id page;
    const char *copied; /* for the clipboard */
    game_form *form;    /* that the row adjusts */
    int *number;        /* or this, which goes from 0 to `most` */
    int most;

    char player[PARLOR_NAME]; /* whose profile it leads to; by Enter too, if it does nothing else */
    char chased[PARLOR_ID];   /* the game whose recording can be raced */
    char watched[PARLOR_NAME]; /* the table or race that can be watched instead of joined */
    char remark[DEED_TEXT];
} deed;

/* All zeroes is an empty one. */
typedef struct sheet {
    buffer title; /* of a page without a tab */
    buffer intro;
    const char *keys; /* those of the page itself, or NULL */
    list rows;
    deed *deeds;
    size_t capacity;
} sheet;

/* Keeps the selection. */
void sheet_clear(sheet *s);
void sheet_free(sheet *s);

/* Each is valid until the next row is added. */
deed *sheet_add(sheet *s, const char *label, const char *value);
PRINTF_LIKE(4, 5)
deed *sheet_add_command(sheet *s, const char *label, const char *value, const char *pattern, ...);

/* These cannot be selected. */
void sheet_add_heading(sheet *s, const char *text);
void sheet_add_note(sheet *s, const char *text);

void sheet_add_form(sheet *s, game_form *form);

/* The row that was added last. */
list_item *sheet_last(sheet *s);

/* Lets a row replay the game with this id, unless that is "", and race it if it is `scored`. */
void deed_replay(deed *d, const char *id, bool scored);

/* Of the selected row; one that does nothing if there is none. */
const deed *sheet_selected(const sheet *s);

#endif
