/* All the tabs together. Events only fill their backlogs; each tab that has something is written
 * to once, just before the loop waits. */
#ifndef WEB_TABS_H
#define WEB_TABS_H

#include "kit/io/handles.h"
#include "socket/room.h"

struct web;

enum { WARNINGS_KEPT = 4 };

typedef struct tabs {
    uint64_t silence_seconds;
    rooms rooms;
    LIST_HEAD(, tab) all;
    TAILQ_HEAD(, tab) due;
    LIST_HEAD(, room) changed;      /* in this turn of the loop */
    LIST_HEAD(, room) uncounted;    /* whose tabs have yet to be told the number of watchers */
    frame *warnings[WARNINGS_KEPT]; /* the latest, oldest first, for tabs that open later */
    frame *fleeting;                /* the last such line, which many tabs are told in a row */
    uv_prepare_t flush;
    uv_timer_t recount;
    uv_timer_t sweep;
} tabs;

/* Its handles join `group`, which must outlast every tab. */
void tabs_init(struct web *w, handles *group);

/* Once its handles have closed. */
void tabs_free(tabs *all);

/* Takes what the host tells services. */
void tabs_hear(struct web *w, const parlor_event *event);

#endif
