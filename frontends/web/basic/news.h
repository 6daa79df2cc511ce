/* What has happened since a guest last saw a page, in the words of a page without commands. */
#ifndef WEB_BASIC_NEWS_H
#define WEB_BASIC_NEWS_H

#include "kit/present/sentence.h"

/* All zeroes is none. */
typedef struct news {
    buffer notice; /* its owner clears this once it has been shown */
    buffer story;  /* what the last two moves did */
    size_t last_move_length;
    char ending[256]; /* how the game ended, to be told if its table closes; or "" */
    narrator narrator;
} news;

/* Takes the events of a client, whose seat is `seat`. */
void news_hear(news *n, const parlor_event *event, int seat);
void news_free(news *n);

#endif
