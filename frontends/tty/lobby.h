/* A host's tables, to choose from. */
#ifndef TTY_LOBBY_H
#define TTY_LOBBY_H

#include "list.h"

#include "kit/base/json.h"

/* All zeroes is an empty one. */
typedef struct lobby {
    list list;
    json_t *tables;
} lobby;

/* Takes a `tables` reply. The selection stays on its table while the list changes around it. */
void lobby_load(lobby *l, const json_t *reply);
void lobby_free(lobby *l);

/* Returns true, with the command that goes there, if the key has chosen a table. */
bool lobby_press(lobby *l, int key, buffer *command);

void lobby_draw(lobby *l, const palette *p, const char *notice);

#endif
