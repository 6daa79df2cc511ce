/* The position that an event says it leads to: reading it, taking it on trust, and holding it to
 * what the rules give. Each int is 0 or PARLOR_EFAIL. */
#ifndef PROTOCOL_STATED_H
#define PROTOCOL_STATED_H

#include "match/match.h"

#include <jansson.h>

typedef struct stated {
    parlor_view board; /* only its size and its labels are set */
    parlor_standing standing;
    const char *extra; /* the event's own */
    uint16_t last;     /* as in a match's progress */
} stated;

/* `size` is any view of the same game. */
int stated_read(const json_t *event, const parlor_game *game, const parlor_view *size, stated *said,
                parlor_error *error);

/* Replaces the position of `state`, unless the game refuses it. */
int stated_load(const parlor_plugin *game, game_state *state, progress *p, const stated *said,
                parlor_error *error);

/* For an opening whose seed is withheld: lets chance put down what `board` shows, as far as the
 * rules allow. */
void stated_steer_opening(const parlor_game *game, game_state *state, const parlor_view *board);

/* Compares it with the match's own position, and makes `view` the match's. */
int stated_check(const match *m, parlor_view *view, const stated *said, parlor_error *error);

/* The same for the result, the winner and the line of an `over`. `view` is the match's. */
int stated_check_result(const match *m, const parlor_view *view, const json_t *event,
                        parlor_error *error);

#endif
