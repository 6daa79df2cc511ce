/* Someone's statistics, one game and set of options at a time. */
#ifndef TTY_PROGRESS_PAGE_H
#define TTY_PROGRESS_PAGE_H

#include "terminal/canvas.h"

#include "kit/base/json.h"

/* All zeroes is an empty one. */
typedef struct progress_page {
    json_t *reply;
    size_t row;
    int scrolled;
} progress_page;

/* Unless it `stays` where it is, it goes to the top of the first row. */
void progress_page_load(progress_page *g, json_t *reply, bool stays);
void progress_page_free(progress_page *g);

/* Whether games are still being reviewed; and the command that asks again. */
bool progress_page_is_partial(const progress_page *g);
void progress_page_add_command(const progress_page *g, buffer *command);

void progress_page_press(progress_page *g, int key);
void progress_page_draw(progress_page *g, const palette *p);

#endif
