/* What a host says unasked and often, cut down to what a listener needs to hear. */
#ifndef PLAIN_NEWS_H
#define PLAIN_NEWS_H

#include "kit/base/json.h"

/* What has been told. All zeroes is nothing yet. */
typedef struct news {
    char race[PARLOR_WORD]; /* the code of the one that is followed */
    json_t *you;            /* the user's number in it, or NULL */
    char leader[PARLOR_NAME];
    int64_t place;
    uint64_t told_at;
    json_t *tables;
} news;

void news_free(news *n);

/* Takes a `race` line. */
void news_follow_race(news *n, json_t *race);

/* Appends a line if the lead or the user's place has changed, though not every few seconds. `now`
 * is in milliseconds. */
void news_add_standings(news *n, const json_t *standings, uint64_t now, buffer *out);

/* Appends a line for each table that has opened since the last list, unless `out` is NULL. */
void news_add_tables(news *n, json_t *reply, buffer *out);

#endif
