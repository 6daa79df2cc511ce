/* A position as a page needs it, which knows no game: the view, the effects of the move, and a
 * sentence to speak. docs/web-server.md lists the fields. */
#ifndef WEB_POSITION_H
#define WEB_POSITION_H

#include "kit/base/json.h"

/* How a tab wants its messages. Lean ones show the same in far fewer bytes. `parlor join` asks
 * for the lines of the TCP socket and nothing else, so a room has no message to make for it. */
typedef enum dialect { FULL, LEAN, DIALECTS, LINES = DIALECTS } dialect;

/* The board of a table that has a game, and the game's title and rules. */
NEVER_NULL json_t *position_view(const parlor_table *table, dialect wanted);

/* For an event that has a position. `said` is its sentence, as a line. */
NEVER_NULL json_t *position_message(const parlor_event *event, const buffer *said, dialect wanted);

#endif
