/* Each account's rating in each game for two. A game is a rating period of its own, and so is each
 * whole week without one. */
#ifndef CLUB_RATINGS_H
#define CLUB_RATINGS_H

#include "store/games/glicko.h"
#include "store/store.h"

typedef struct rating {
    glicko glicko;
    int64_t games;
    int64_t rated_at;
} rating;

/* As it stands at `date`. */
rating ratings_get(store *s, const char *account, const char *game, int64_t date);

/* `rating`, `deviation`, `games` and `provisional`. */
json_t *rating_as_json(rating r);

/* "1512", or "1512?" if it is provisional. */
void rating_add_text(buffer *out, const json_t *entry);

/* For a finished rated game. Doing it twice changes nothing. */
void ratings_count(store *s, const parlor_record *r);

/* Returns false unless that game has changed the account's rating. */
bool ratings_change(store *s, const char *id, const char *account, double *change);

/* Gives both players back what a game has moved them by. */
void ratings_take_back(store *s, const char *id);

/* Given `id`, `game`, and `accounts` and `names` by seat. Replies with `ratings`. */
extern const chore chore_ratings_at_table;

/* The operand is a game. Finds the asker's `rating`. */
extern const chore chore_own_rating;

#endif
