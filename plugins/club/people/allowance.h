/* Rate limits by address. An allowance comes back evenly over its span. */
#ifndef CLUB_ALLOWANCE_H
#define CLUB_ALLOWANCE_H

#include "club.h"

/* Uses one of `most`. Returns 0, or the seconds until there is one. */
uint64_t allowance_take(allowance *a, const char *address, uint64_t most, uint64_t now);

/* Gives back what was taken with the same `most`. */
void allowance_return(allowance *a, const char *address, uint64_t most);

#endif
