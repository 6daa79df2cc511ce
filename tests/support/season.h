/* For benchmarks: a year of a club's games, written straight into scores.db, as if their logs had
 * been pruned. The club has yet to take them.
 *
 * The first few accounts each play one game in a hundred, and are the best at 2048. The others play
 * the less the later they come. Half of all games are tic-tac-toe, most of them rated; the rest are
 * 2048, by accounts and by guests, and daily tries. One game in fifty is of today. */
#ifndef SUPPORT_SEASON_H
#define SUPPORT_SEASON_H

#include "support/roll.h"

enum { DEVOTEES = 5, MARKS_A_MILLISECOND = 1000 };

typedef enum period { TODAY, THIS_WEEK, ALL_TIME, PERIODS } period;

/* What someone has done, to check the host's answers by. */
typedef struct career {
    int64_t best[PERIODS];
    int64_t daily_score; /* of today's try, or 0 */
    int64_t finished, unfinished, rated;
    int64_t rated_at;
    int64_t met_first; /* games against account 0 */
    int last_try;      /* a day */
    char last_game[PARLOR_ID];
} career;

typedef struct season {
    size_t accounts;
    size_t people;   /* the accounts, and then the guests */
    career *careers; /* of each of those */
    int64_t begins[PERIODS];
} season;

/* Makes the data folder, accounts included. */
season season_play(size_t accounts, size_t games);

#endif
