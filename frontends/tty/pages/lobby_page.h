/* A host's tables, to choose from. */
#ifndef TTY_LOBBY_PAGE_H
#define TTY_LOBBY_PAGE_H

#include "widgets/list.h"

#include "kit/base/json.h"
#include "kit/present/keymap.h"

/* All zeroes is an empty one. */
typedef struct lobby_page {
    list list;
    json_t *tables;
} lobby_page;

/* The width of the longest code in a list, where each entry has its code under `key`. */
int lobby_page_code_width(const json_t *entries, const char *key);

/* One entry of a `tables` reply, with its code padded to that width. */
void lobby_page_add_label(buffer *out, json_t *entry, int code_width);

/* Takes a `tables` reply. The selection stays on its table while the list changes around it. */
void lobby_page_load(lobby_page *l, const json_t *reply);
void lobby_page_free(lobby_page *l);

/* Returns true, with the command that goes there, if the key has chosen a table. */
bool lobby_page_press(lobby_page *l, int key, buffer *command);

void lobby_page_draw(lobby_page *l, const palette *p, const keymap *keys, const char *notice);

#endif
