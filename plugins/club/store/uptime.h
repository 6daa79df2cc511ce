/* When no host was running. That time is charged to nobody's clock. */
#ifndef CLUB_UPTIME_H
#define CLUB_UPTIME_H

#include "store/store.h"

/* Milliseconds of it up to a date; and after one. */
int64_t downtime_before(store *s, int64_t date);
int64_t downtime_since(store *s, int64_t date);

/* Notes the gap since a host was last alive. Returns the recent gaps as pairs of dates. */
json_t *uptime_begin(store *s, int64_t date);

void uptime_note_alive(store *s, int64_t date);

#endif
