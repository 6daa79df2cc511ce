/* A position beside what the coach says of it: a review's moment, or a drill. The better line, if
 * it has one, can be stepped through. */
#ifndef TTY_LESSON_VIEW_H
#define TTY_LESSON_VIEW_H

#include "draw/layout.h"
#include "terminal/canvas.h"

#include "kit/present/picture.h"

/* All zeroes shows the position itself. */
typedef struct lesson_view {
    size_t step;  /* moves of the line that are on the board */
    layout board; /* of the last frame; without height if there was no room */
} lesson_view;

enum { LESSON_HEIGHT = 15, LESSON_WIDTH = 78 };

/* Returns whether the key is one that steps. */
bool lesson_view_press(lesson_view *v, const json_t *lesson, int key);

/* `cursor` is a cell, or NO_CELL. */
void lesson_view_draw(lesson_view *v, const json_t *lesson, area where, const palette *p,
                      int cursor);

#endif
