/* Counts the moves and games at the host's tables, for each game. */
#ifndef METRICS_PLAY_H
#define METRICS_PLAY_H

#include "kit/base/buffer.h"

#include <parlor/table.h>

/* All zeroes is an empty one. */
typedef struct play_counts {
    struct game_counts *games;
    size_t count, capacity;
} play_counts;

void play_count(play_counts *p, const parlor_event *event);
void play_expose(const play_counts *p, buffer *out);
void play_counts_free(play_counts *p);

#endif
