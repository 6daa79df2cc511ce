/* A race as JSON: for its audience, and for the store. */
#ifndef CLUB_RACE_LINES_H
#define CLUB_RACE_LINES_H

#include "races/race.h"

enum { COUNTDOWN_MS = 3000 };

/* The `race` line; and the same for a list, with a count in place of the racers. */
json_t *race_line(const race *r);
json_t *race_entry(const race *r);

/* With a `message` only if it is final or `asked` for. */
json_t *race_standings(race *r, bool asked);

/* Makes the racer's board, if its table is still there. */
void race_draw_board(race *r, racer *who);

/* All that a race which has begun needs to go on after a restart, secrets included; and back. The
 * second returns NULL if its game is no longer installed. */
json_t *race_to_json(const race *r);
race *race_from_json(club *c, const json_t *stored);

/* Makes a race that has been read back one that is over, with those final standings. */
void race_take_result(race *r, const json_t *standings);

/* The racers with those numbers count for nobody, and are placed last. */
void race_take_voids(race *r, const json_t *numbers);

#endif
