/* Live play: games whose moves are made at this table, with spawns drawn from the seed. */
#ifndef HOST_PLAY_H
#define HOST_PLAY_H

#include "host/table.h"

/* A game that has been checked and can begin. */
typedef struct plan {
    setup setup;
    game_state state;
    bool practice;
} plan;

/* Takes the game's options and "seed" from `source`. Returns 0 or PARLOR_EINVAL. */
int plan_game(core *c, plan *p, const parlor_plugin *game, option_source *source, const void *user,
              parlor_error *error);

/* Plans to play on from a recorded position, as the side that is to move. */
int plan_takeover(core *c, plan *p, const match *from, parlor_error *error);

/* Shows the game that a log has put at the table, and lets it go on. */
void play_resume(table *t);

/* Starts the same game, with the same seed, under the present name. */
void play_again_renamed(table *t);

/* Ends an unfinished game as abandoned and starts the planned one. */
void play_begin(table *t, plan *p);

/* Ends the game for another reason than its rules. */
void play_end(table *t, ending how, int winner);

/* Returns 0, or PARLOR_EILLEGAL with nothing changed. */
int play_move(table *t, parlor_move move);

/* Marks the game, in its log too, so that quitting and resuming does not wash it clean. */
void play_make_practice(table *t);

/* Autoplay ends with the game. */
void play_set_autoplay(table *t, bool on);

/* Takes back a person's latest move, and the computer's since. Returns false if there is none. */
bool play_undo(table *t);

#endif
