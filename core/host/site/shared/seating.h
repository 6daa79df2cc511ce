/* What frontends see of a hosted table that its events do not say. */
#ifndef HOST_SEATING_H
#define HOST_SEATING_H

#include "host/tables/table.h"

/* Two that say the same have the same bytes. */
typedef struct seating {
    parlor_seat seats[PARLOR_MAX_SEATS];
    bool guests[PARLOR_MAX_SEATS], bots[PARLOR_MAX_SEATS];
    bool practice, race_is_over;
    size_t watchers;
    parlor_counter counters[PARLOR_MAX_COUNTERS];
} seating;

void seating_note(seating *s, const table *t);

json_t *seating_to_json(const table *t);
void seating_from_json(table *t, const json_t *object);

#endif
