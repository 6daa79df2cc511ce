/* Finds opponents. Those who want the same are looked at in waves, and the nearest ratings meet.
 * The gap that is accepted widens as they wait, so that nobody waits long while anybody is there.
 */
#ifndef CLUB_PAIRING_H
#define CLUB_PAIRING_H

#include "members.h"

club_command command_pair;

/* Returns whether it was seeking. */
bool pairing_withdraw(member *m);

#endif
