/* Times that run on the screen, and when the first of them will look different. Only then is the
 * next frame drawn, so nothing wakes the program while no time runs. */
#ifndef TTY_TICKER_H
#define TTY_TICKER_H

#include "kit/present/terms.h"

typedef struct ticker {
    uint64_t now;  /* the loop's time of this frame */
    int64_t sleep; /* milliseconds until it is out of date; 0 is never */
} ticker;

typedef struct time_text {
    char text[CLOCK_TEXT];
} time_text;

void ticker_wake_in(ticker *t, int64_t milliseconds);

/* What remains of a time that was `left` at the loop's time `heard`. `left` may be anything. */
int64_t ticker_left(const ticker *t, int64_t left, uint64_t heard);

/* Each words a time that is running out: as a clock's face, and as "5 hours". */
time_text ticker_clock(ticker *t, int64_t left);
time_text ticker_roughly(ticker *t, int64_t left);

/* Words the time that has passed since the loop's time `*since`, as "0:07". If that is 0, it is set
 * to now. */
time_text ticker_waited(ticker *t, uint64_t *since);

/* Appends a local date: with its time of day, or else with its year. */
void date_add(buffer *out, int64_t unix_ms, bool timed);

#endif
