/* The daily game: its seed, who has had their try, and its standings. */
#ifndef CLUB_DAYS_H
#define CLUB_DAYS_H

#include "store/store.h"

/* The days in a row, up to today or yesterday, on which an account has had a try. */
int64_t days_streak(store *s, const char *account, int today);

/* Both are given the `day` and the `game`. The first refuses, or finds the `seed` and whether the
 * try is `practice`. The second replies with `standings`. */
extern const chore chore_daily_try, chore_daily_standings;

#endif
