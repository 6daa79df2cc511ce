/* The terminal's letter keys, and the `keys` setting that moves them. An action goes by its usual
 * key, so the frontend asks which usual key a typed character stands for. */
#ifndef KIT_KEYMAP_H
#define KIT_KEYMAP_H

#include "kit/base/common.h"

enum { KEYMAP_ACTIONS = 23 };

typedef struct keymap {
    int32_t keys[KEYMAP_ACTIONS]; /* code points in lower case; 0 for an action without a key */
} keymap;

/* Reads a setting such as "left=q up=z quit=x", which may be NULL. An action whose usual key is
 * given to another is left without one, but quitting must keep a key. Returns 0 or PARLOR_EINVAL.
 */
int keymap_parse(keymap *map, const char *setting, parlor_error *error);

/* The character in lower case; for a Cyrillic letter, the Latin key at its place. */
int32_t key_in_latin(int32_t character);

/* The usual key of the action that a character stands for, 0 if it is a usual key that has been
 * freed, and otherwise key_in_latin. */
int32_t keymap_usual(const keymap *map, int32_t character);

typedef struct spelling {
    char text[96];
} spelling;

/* Copies `text` with the key in force for each usual key in braces, as in "{q} quit". */
spelling keymap_spell(const keymap *map, const char *text);

#endif
