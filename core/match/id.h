/* A game's id: short, impossible to guess, and the same for ever. */
#ifndef MATCH_ID_H
#define MATCH_ID_H

#include "match/setup.h"

enum { ID_LETTERS = 14 }; /* of five bits each; no table has a code that long */

void id_draw(char id[PARLOR_ID]);

/* Gives an id to a game that Parlor 1.0 logged. It follows from the game's `start` alone, seed
 * included, so every copy of the log has the same one. Stored ids depend on how it is made. */
void id_derive(setup *s, const char *table, uint64_t seq, int64_t time);

/* The id that follows from these bytes. Stored ids depend on how it is made. */
void id_of_bytes(char id[PARLOR_ID], const char *bytes, size_t length);

/* Whether text from a log, a host or a user can be an id. */
bool id_is_sound(const char *text);

#endif
