/* A list to choose from with keys or the mouse. It scrolls when it is longer than its area. */
#ifndef TTY_LIST_H
#define TTY_LIST_H

#include "terminal/canvas.h"

typedef struct list_item {
    char label[320];
    char value[PARLOR_WORD * 9]; /* on the right */
    bool adjustable;             /* left and right change the value */
    bool heads_group;            /* a blank row stands above it, room allowing */
    bool inert;                  /* a heading or a note, which the selection passes over */
    bool stressed;
    int extra_rows; /* that its label takes once it is wrapped */
    int action;     /* these two are the owner's */
    size_t index;
} list_item;

/* All zeroes is an empty one. */
typedef struct list {
    list_item *items;
    size_t capacity;
    int count;
    int selected;
    int first;         /* shown */
    area shown;        /* where it was last drawn */
    bool keeps_values; /* in a narrow window the labels are cut first */
} list;

typedef enum list_outcome { LIST_NOTHING, LIST_CHOSEN, LIST_PREVIOUS, LIST_NEXT } list_outcome;

/* Keeps the selection, so that a list can be built afresh whenever its subject changes. */
void list_clear(list *l);
void list_free(list *l);

/* The item is valid until the next is added. */
list_item *list_add(list *l, int action, const char *label, const char *value);

/* Gives labels that are too long for `width` more rows, rather than have them cut. */
void list_wrap(list *l, int width);

/* Brings the selection onto an item that can be selected, if there is one. */
void list_settle(list *l);

/* The rows that it would like. */
int list_height(const list *l);

/* Any outcome but LIST_NOTHING concerns `items[selected]`. */
list_outcome list_press(list *l, int key);

void list_draw(list *l, area where, const palette *p);

/* How far a key scrolls something of which `page` rows are shown. */
int scroll_distance(int key, int page);

#endif
