/* Sums up some games of one player under one set of rules. */
#ifndef PROGRESS_TALLY_H
#define PROGRESS_TALLY_H

#include "games.h"

/* One seat of a game that counts. */
typedef struct outing {
    char id[PARLOR_ID];
    size_t contest; /* the number of its name, game and options */
    int64_t time, score, milestone, moves;
    double accuracy; /* NAN if there is none */
    size_t mistakes; /* where its lines begin in `facts.mistakes`; they end at a NUL */
    int seat;
    parlor_outcome outcome; /* in a game for two */
    bool is_private;
    bool awaits_review;
    bool is_quick; /* to review */
} outing;

typedef struct facts {
    int seats;
    bool scored;
    int64_t goal;
    const char *mistakes;
} facts;

/* The outings are oldest first, and there is at least one. */

/* Adds `games`, the scores or results, `accuracy` and the commonest `mistake`. With `in_full` it
 * also adds `mistakes` and `unreviewed`. */
void tally_put(json_t *into, const outing *games, size_t count, const facts *f, bool in_full);

/* The last `most` weeks in which there are games, and the last `most` games; oldest first. */
json_t *tally_weeks(const outing *games, size_t count, const facts *f, size_t most);
json_t *tally_recent(const outing *games, size_t count, const facts *f, size_t most);

json_t *tally_records(const outing *games, size_t count, const facts *f);

#endif
