/* The rows under the board: the timeline, the keys, the state of the table, and notices. */
#ifndef TTY_FOOTER_H
#define TTY_FOOTER_H

#include "draw/scene.h"

void footer_draw(const scene *s, const layout *l);

#endif
