/* Three opponents. The weaker ones err as people do, by not looking far enough ahead. */
#ifndef ULTIMATE_OPPONENTS_H
#define ULTIMATE_OPPONENTS_H

#include <parlor/game.h>

extern const parlor_opponent opponents[];

#endif
