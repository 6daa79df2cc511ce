/* Live play: games whose moves are made at this table, with spawns drawn from the seed.
 *
 * Nobody is shown the end of a game that a kill could still lose. So an `over` is first stored, and
 * shown only when the table has ceased to be storing. On a site that holds for every move and undo,
 * since another host may go on from the log at any moment. */
#ifndef HOST_PLAY_H
#define HOST_PLAY_H

#include "host/tables/plan.h"
#include "host/tables/table.h"

/* Ends an unfinished game as abandoned, and then starts the planned one. */
void play_begin(table *t, const plan *p);

/* Shows the game that a log has put at the table, and lets it go on. */
void play_resume(table *t);

/* Returns 0, or PARLOR_EILLEGAL with nothing changed. */
int play_move(table *t, parlor_move move);

/* Ends the game for another reason than its rules. */
void play_end(table *t, ending how, int winner);

/* Marks the game, in its log too, so that quitting and resuming does not wash it clean. */
void play_make_practice(table *t);

/* Gives the game, with its score, to a player who had no name yet. Returns false if too late. */
bool play_rename(table *t, int seat, const char *name);

/* Logs the game as it stands, for a change that is no step. */
void play_restate(table *t);

/* Whether the end of its game is being stored. */
bool play_is_ending(const table *t);

/* Forgets the step that is being stored, for the keepers will never answer. Returns the seat whose
 * move that was, or PARLOR_NOBODY. */
int play_give_up_storing(table *t);

/* Autoplay ends with the game. */
void play_set_autoplay(table *t, bool on);

/* Takes back a person's latest move, and the computer's since. Returns false if there is none. */
bool play_undo(table *t);

#endif
