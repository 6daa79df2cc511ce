/* The `lobby` message: the first entries of a `tables` reply, with their boards. */
#ifndef WEB_LOBBY_H
#define WEB_LOBBY_H

#include "socket/room.h"

/* `games` is the list that the `games` command gives. */
NEVER_NULL frame *lobby_message(const parlor_event *tables, const rooms *all, const json_t *games,
                                dialect wanted);

#endif
