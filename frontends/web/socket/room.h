/* What the tabs at one table have in common. */
#ifndef WEB_ROOM_H
#define WEB_ROOM_H

#include "kit/present/sentence.h"
#include "socket/frame.h"

#include <sys/queue.h>

/* All that makes one tab's `table` message differ from another's. */
typedef struct viewpoint {
    uint32_t allowed;
    int seat;
    char name[PARLOR_NAME];
} viewpoint;

typedef struct room {
    const parlor_table *table; /* NULL while its slot is free */
    LIST_HEAD(, tab) tabs;
    narrator narrator;
    frame *event;   /* the one being delivered, once a tab has asked for it */
    frame *summary; /* the latest `table` message, until the table changes */
    viewpoint summary_for;
} room;

typedef struct rooms {
    room **by_slot;
    size_t capacity;
    json_t *slot_by_name;
} rooms;

NEVER_NULL room *room_of(rooms *all, const parlor_table *table);
const parlor_table *rooms_find(const rooms *all, const char *name);

/* The caller releases what these return. */
NEVER_NULL frame *room_event(room *r, const parlor_event *shared);
NEVER_NULL frame *room_summary(room *r, const viewpoint *from);

void room_forget_frames(room *r);
void room_close(rooms *all, room *r);
void rooms_free(rooms *all);

#endif
