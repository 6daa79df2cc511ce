/* What comes from a tab: commands, which wait their turn, and logs to replay. */
#ifndef WEB_RECEIVING_H
#define WEB_RECEIVING_H

#include "socket/tab.h"

/* Takes a piece of a message. */
void tab_receive(tab *t, const char *bytes, size_t length);
void tab_receive_pong(tab *t);

/* Submits the next command, if the last has been answered. No more than one is taken in a turn of
 * the loop, so a flood of them delays others by one. */
void tab_take_command(tab *t);

/* Whether so much waits, in either direction, that it should not be read. */
bool tab_is_flooded(const tab *t);

#endif
