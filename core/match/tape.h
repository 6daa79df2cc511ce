/* Checked steps in a row, from which any position can be had at once. */
#ifndef MATCH_TAPE_H
#define MATCH_TAPE_H

#include "match/match.h"

/* What is kept of a game that is still going on. At least half of it stays. */
enum { LIVE_MEMORY = 65536 };

typedef struct keyframe keyframe;

typedef struct tape_entry {
    step step;
    keyframe *frame; /* the match after the step; NULL where replaying a few steps gives it */
} tape_entry;

/* All zeroes is an empty one. */
typedef struct tape {
    tape_entry *entries;
    size_t length;
    size_t capacity;
    parlor_mark *marks;
    size_t mark_count;
    size_t mark_capacity;
    int64_t games;
    int64_t milestone; /* the highest in the latest game */
} tape;

/* `m` is the match after the step, and `milestone` is from its view. */
void tape_append(tape *t, const step *s, const match *m, int64_t milestone);

/* The same for a tape that keeps only the latest game, and no more than LIVE_MEMORY of that. */
void tape_record(tape *t, const step *s, const match *m);

/* Makes `m` the match as it stood after entry `index`. */
void tape_restore(const tape *t, size_t index, match *m);

/* Takes `m` from entry `index - 1` to `index`. `effects` may be NULL. */
void tape_advance(const tape *t, size_t index, match *m, parlor_effects *effects);

/* Fills an empty tape with the game that entry `index` is part of. Returns where that begins. */
size_t tape_copy_game(const tape *from, size_t index, tape *to);

/* Forgets the first `count` entries, which must leave at least one. */
void tape_trim(tape *t, size_t count);

void tape_free(tape *t);

#endif
