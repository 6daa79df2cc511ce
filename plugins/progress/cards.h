/* A card is a position that someone is asked in drills. This file knows which comes when. */
#ifndef PROGRESS_CARDS_H
#define PROGRESS_CARDS_H

#include "games.h"

typedef struct card {
    int64_t number; /* 0 for none */
    char game[32];
    char options[PARLOR_OPTIONS_TEXT];
    char code[PARLOR_CODE];
    char source[PARLOR_ID];   /* the game in which it was misplayed; "" for one of the coach's */
    int64_t time, move;       /* when that was */
    char played[PARLOR_WORD]; /* and with which move */
    char stage[64];
    int step;       /* -1 unless it has been missed */
    json_t *lesson; /* while it is open; the caller releases it */
} card;

/* `puzzles` are from the summary of a game's review. */
void cards_add_mistakes(store *s, const parlor_record *r, int seat, const json_t *puzzles);

/* One of the coach's. If the owner has that position already, it is the same card. */
card cards_add_own(store *s, const char *owner, const char *game, const char *code,
                   const char *stage);

/* The open one; else the one that has been due longest; else a mistake from the newest game. `game`
 * may be NULL. */
card cards_next(store *s, const char *owner, const char *game);

/* The one that waits for its answer. */
card cards_open_one(store *s, const char *owner);

/* Of those that are due or new. */
int64_t cards_waiting(store *s, const char *owner, const char *game);

/* Makes it the owner's only open one. */
void cards_open(store *s, const char *owner, const card *c, const char *lesson);
void cards_remove(store *s, const card *c);

/* Closes it. Returns in how long it comes back, as "a minute"; or NULL if it does not. */
const char *cards_answer(store *s, const char *owner, const card *c, bool is_right);

/* How many of the coach's positions they have got right at first sight. */
int64_t cards_solved(store *s, const char *owner, const char *game);

#endif
