/* Past games, to replay, to continue or to race. */
#ifndef TTY_HISTORY_PAGE_H
#define TTY_HISTORY_PAGE_H

#include "widgets/list.h"

#include "kit/base/json.h"
#include "kit/present/keymap.h"

/* All zeroes is an empty one. */
typedef struct history_page {
    list list;
    json_t *logs;
    bool joined; /* commands go to another host, which knows only the games played there */
} history_page;

/* Takes a `history` reply. */
void history_page_load(history_page *h, const json_t *reply, bool joined);
void history_page_free(history_page *h);

/* Returns true, with the command that opens it, if the key has chosen a game. */
bool history_page_press(history_page *h, int key, buffer *command);

void history_page_draw(history_page *h, const palette *p, const keymap *keys);

#endif
