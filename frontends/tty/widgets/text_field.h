/* Several lines of text that are typed or pasted, with a caret. */
#ifndef TTY_TEXT_FIELD_H
#define TTY_TEXT_FIELD_H

#include "terminal/canvas.h"

/* All zeroes is an empty one. */
typedef struct text_field {
    char text[PARLOR_MAX_COMMAND];
    size_t caret;
    bool selected; /* all of it, so the next character replaces it */
    int last_key;
} text_field;

/* Leaves it selected. */
void text_field_set(text_field *f, const char *text);

/* Returns whether the text has changed. What does not fit is left out. */
bool text_field_press(text_field *f, int key);

void text_field_draw(const text_field *f, area where, const palette *p, bool focused);

#endif
