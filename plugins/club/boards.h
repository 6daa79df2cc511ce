/* The commands that ask about other people. */
#ifndef CLUB_BOARDS_H
#define CLUB_BOARDS_H

#include "people/members.h"

club_command command_player, command_leaders;

#endif
