/* Where the user types the name under which they play. */
#ifndef TTY_NAME_PAGE_H
#define TTY_NAME_PAGE_H

#include "terminal/canvas.h"

typedef struct name_page {
    char name[PARLOR_NAME];
    bool selected; /* all of it, so the next character replaces it */
    bool sent;     /* and not yet accepted */
} name_page;

void name_page_open(name_page *n, const char *name);

/* Returns true, with the command that takes the name, if the key has sent it. */
bool name_page_press(name_page *n, int key, buffer *command);

void name_page_draw(const name_page *n, const palette *p, const char *notice);

#endif
