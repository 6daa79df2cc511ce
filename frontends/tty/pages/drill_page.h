/* A drill: its question, and then the answer. */
#ifndef TTY_DRILL_PAGE_H
#define TTY_DRILL_PAGE_H

#include "pages/lesson_view.h"
#include "ticker.h"

/* All zeroes is one that has not been opened. */
typedef struct drill_page {
    char game[32]; /* or "" for any */
    json_t *reply; /* `drill` or `answered`; NULL while the coach looks for a position */
    lesson_view view;
    int cursor;
    uint64_t waiting_since; /* for a position; 0 until that has been shown */
} drill_page;

/* Each writes the command to give, if there is one. Without a `game` it keeps the last. The
 * second returns whether it has written one. */
void drill_page_open(drill_page *d, const char *game, buffer *command);
bool drill_page_press(drill_page *d, int key, buffer *command);

void drill_page_hear(drill_page *d, json_t *reply);
void drill_page_free(drill_page *d);

void drill_page_draw(drill_page *d, const palette *p, ticker *times, const char *notice);

#endif
