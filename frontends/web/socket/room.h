/* What the tabs at one table have in common, so that each message is made once for all of them. */
#ifndef WEB_ROOM_H
#define WEB_ROOM_H

#include "kit/present/sentence.h"
#include "socket/frame.h"
#include "socket/summary.h"

#include <sys/queue.h>

typedef struct room {
    const parlor_table *table; /* NULL while its slot is free */
    LIST_HEAD(, tab) tabs;

    narrator narrator;
    buffer said;              /* of the event being delivered, once a tab has asked for it */
    frame *event[DIALECTS];   /* likewise */
    buffer picture[DIALECTS]; /* the view as JSON, once a lobby has asked for it */

    json_t *summary;  /* its common part; NULL until a tab has asked for it */
    bool stale;       /* the table may have changed since */
    uint64_t version; /* of the summary, from 1 */
    frame *whole;     /* the last whole `table` message of this version */
    viewpoint whole_for;
    json_t *changes; /* the fields that have changed since version `round` */
    frame *patch;    /* the same as a message */
    uint64_t round;  /* the version of which all tabs were last told */

    size_t watchers;      /* as the summary has them */
    size_t watchers_seen; /* at the end of the last turn in which the table changed */
    uint64_t counted_at;  /* when the summary last took a new count */
    bool listed;          /* is in one of the two lists of tabs.h */
    LIST_ENTRY(room) in_list;
} room;

typedef struct rooms {
    room **by_slot;
    size_t capacity;
    json_t *slot_by_name;
} rooms;

/* What one tab has been told of its table. All zeroes is nothing. */
typedef struct told {
    uint64_t version;
    viewpoint from;
} told;

NEVER_NULL room *room_of(rooms *all, const parlor_table *table);
room *rooms_find(const rooms *all, const char *name);

/* For each event of the table, before any tab hears it. */
void room_forget_event(room *r);

/* Any event with a line, shared or not, as a frame that the caller releases. `r` may be NULL. */
NEVER_NULL frame *room_event(room *r, const parlor_event *event, dialect wanted);

/* The view of a table that has a game, as JSON. */
NEVER_NULL const buffer *room_picture(room *r, dialect wanted);

/* Brings the summary up to date. A change in the number of watchers alone may be left for later. */
void room_update(room *r, uint64_t now);
bool room_may_count(const room *r, uint64_t now);

/* The `table` message that brings a tab up to date, which the caller releases; or NULL if it is.
 * `r` is NULL for a tab at no table. */
frame *room_summary(room *r, told *so_far, const viewpoint *from, uint64_t now);

/* Says that every tab that could be told of the changes has been. */
void room_end_round(room *r);

void room_close(rooms *all, room *r);
void rooms_free(rooms *all);

#endif
