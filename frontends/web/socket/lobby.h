/* The `lobby` message: a page of a `tables` reply, with their boards. */
#ifndef WEB_LOBBY_H
#define WEB_LOBBY_H

#include "socket/room.h"

enum { LOBBY_COMMAND = 48 };

/* What to ask the host for `lobby PAGE`. It may be kept in `command`. */
const char *lobby_command(const char *page, char command[LOBBY_COMMAND]);

/* `games` is the list that the `games` command gives. */
NEVER_NULL frame *lobby_message(const parlor_event *tables, const rooms *all, const json_t *games,
                                dialect wanted);

#endif
