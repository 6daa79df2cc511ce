/* What each key does while the board is shown. Letters are the usual keys of keymap.h. */
#ifndef TTY_BINDINGS_H
#define TTY_BINDINGS_H

#include "input/controls.h"

void bindings_press(controls *c, int key);

/* Whether a key means anything to someone with these abilities. */
bool bindings_have(int key, uint32_t abilities);

#endif
