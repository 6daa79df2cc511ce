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
void tape_record(tape *t, const step *s, const match *m, int64_t milestone);

/* Makes `m` the match as it stood after entry `index`. */
void tape_restore(const tape *t, size_t index, match *m);

/* Takes `m` from entry `index - 1` to `index`. `effects` may be NULL. */
void tape_advance(const tape *t, size_t index, match *m, parlor_effects *effects);

/* Finds the game that entry `index` is part of: from `*first` up to, but without, `*end`. */
void tape_find_game(const tape *t, size_t index, size_t *first, size_t *end);

/* Fills an empty tape with the entries from `first` up to `end`. It plays no more than a few. */
void tape_copy(const tape *from, size_t first, size_t end, tape *to);

/* Puts `earlier` in front, which is emptied. Its last entry takes the place of the first. */
void tape_prepend(tape *t, tape *earlier);

/* Forgets the first `count` entries, which must leave at least one. */
void tape_trim(tape *t, size_t count);

/* Gives the last game the names of `s`. */
void tape_rename(tape *t, const setup *s);

void tape_free(tape *t);

#endif
