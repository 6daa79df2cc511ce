/* A game's record, and with it the one rule for what counts towards the scores. Live tables and
 * logs that are read later both come through here, so they cannot disagree. */
#ifndef PROTOCOL_RECORD_H
#define PROTOCOL_RECORD_H

#include "kit/present/record_json.h"
#include "loader/catalog.h"
#include "match/match.h"

void record_write_options(const setup *s, char text[PARLOR_OPTIONS_TEXT]);

/* For a match that has just taken its first step, a `start` or a `state`. */
void record_begin(parlor_record *r, const match *m, const step *s, const char *table);

/* For each later step, with the match as it stands after it. */
void record_step(parlor_record *r, const match *m, const step *s);

/* For a game that was not seen from its start, or that does not hold. */
void record_distrust(parlor_record *r);

/* A line for people, safe to print and without a newline; and the heading over such lines.
 * Options at their defaults are left out, if `plugins` has the game. */
void record_add_line(buffer *out, catalog *plugins, const parlor_record *r);
void record_add_heading(buffer *out);

#endif
