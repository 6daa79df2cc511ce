/* A position that no table shows, as fields of an object: enough to draw it without its game.
 * Reviews and drills are made of these. docs/reports.md lists the fields. */
#ifndef KIT_PICTURE_H
#define KIT_PICTURE_H

#include "kit/base/json.h"

typedef struct picture {
    parlor_view view; /* a cell's move is its own number, and so is a direction's */
    parlor_details details;
    char sides[PARLOR_MAX_SEATS][PARLOR_WORD];
} picture;

/* Only the labels, as the `board` of an event. `flags` are the game's. */
json_t *picture_board(const parlor_view *view, uint32_t flags);

void picture_put(json_t *into, const parlor_game *game, const parlor_view *view,
                 const parlor_details *details);

/* The object may be another host's. Returns false if it has no board that can be shown. */
bool picture_read(const json_t *from, picture *p);

/* Each appends lines that are safe to print: a grid, or a sentence for each row. */
void picture_add_grid(buffer *out, const json_t *from);
void picture_add_rows(buffer *out, const json_t *from);

#endif
