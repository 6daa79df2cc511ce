/* A position that is typed, pasted or clicked together. The host says what it makes of it. */
#ifndef TTY_EDITOR_PAGE_H
#define TTY_EDITOR_PAGE_H

#include "draw/layout.h"
#include "pages/game_form.h"
#include "widgets/text_field.h"

typedef enum editor_part {
    EDITOR_TEXT,
    EDITOR_BOARD,
    EDITOR_PLAY,
    EDITOR_HINT,
    EDITOR_COPY,
    EDITOR_IN_PLAY,
    EDITOR_CLEAR,
    EDITOR_PARTS,
} editor_part;

typedef enum editor_outcome {
    EDITOR_STAYS,
    EDITOR_ASKS,   /* give the command, and pass the reply on */
    EDITOR_STARTS, /* give the command, and close the page */
    EDITOR_COPIES, /* `code` */
} editor_outcome;

/* All zeroes is one that has never been open. */
typedef struct editor_page {
    json_t *game; /* its entry in `games`, with the menu's choices as the defaults */
    text_field field;
    char replaced[PARLOR_MAX_COMMAND]; /* what was typed before the board or a button replaced it */
    bool unplayed;                     /* the text has been changed, and comes back next time */
    parlor_view view;
    parlor_details details;
    int cursor;
    editor_part focus;
    bool sound, over;
    char remark[320];
    char code[PARLOR_CODE];
    bool asked_for_blank;
    bool starting;   /* it has asked for a game, which has yet to begin */
    bool wants_hint; /* once it has */

    /* Of the last frame. */
    layout board;
    area places[EDITOR_PARTS];
} editor_page;

/* Whether the game that the form has chosen can start from a position. */
bool editor_page_suits(const game_form *form);

/* Each of these may write a command. `table` may be NULL. */
void editor_page_open(editor_page *e, const game_form *form, const parlor_table *table,
                      buffer *command);
editor_outcome editor_page_press(editor_page *e, int key, const parlor_table *table,
                                 buffer *command);
editor_outcome editor_page_hear(editor_page *e, const json_t *checked, buffer *command);

/* Takes the client's events. Returns true when its game has begun and a hint is wanted. */
bool editor_page_follow(editor_page *e, const parlor_event *event);

/* The game that it asked for will not begin. */
void editor_page_call_off(editor_page *e);

/* `notice` may be "". */
void editor_page_draw(editor_page *e, const palette *p, const char *notice);
void editor_page_free(editor_page *e);

#endif
