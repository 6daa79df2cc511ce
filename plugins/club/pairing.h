/* The command that looks for an opponent. */
#ifndef CLUB_PAIRING_H
#define CLUB_PAIRING_H

#include "people/members.h"

club_command command_pair;

#endif
