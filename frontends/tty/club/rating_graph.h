/* A rating over the games that made it. */
#ifndef TTY_RATING_GRAPH_H
#define TTY_RATING_GRAPH_H

#include "terminal/canvas.h"

#include "kit/base/json.h"

/* `history` is a list of [time, rating], which is not empty. */
void rating_graph_draw(area where, const palette *p, const json_t *history);

#endif
