/* One frame: the board and the words around it. */
#ifndef TTY_SCENE_H
#define TTY_SCENE_H

#include "palette.h"

#include <parlor/service.h>

typedef struct scene {
    const palette *palette;
    const parlor_table *table; /* may be NULL */
    uint32_t allowed;          /* PARLOR_MAY_ bits */
    const char *user;          /* may be NULL */
    const char *addresses;     /* these three may be "" */
    const char *warnings;
    const char *refusal;
    bool asking;
} scene;

/* Draws all of it; ncurses sends only what has changed. */
void scene_draw(const scene *s);

#endif
