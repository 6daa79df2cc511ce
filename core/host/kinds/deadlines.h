/* When things run out at a hosted table. Each is a time by clock_now, or NEVER. */
#ifndef HOST_DEADLINES_H
#define HOST_DEADLINES_H

#include "host/kinds/chairs.h"

#define NEVER UINT64_MAX

/* The clock of the seat to move; for a daily game, its day; or now, if it has been called off. */
uint64_t deadline_of_game(const table *t);

/* Too long without a move. Where a clock runs, that decides instead. */
uint64_t deadline_of_idling(const table *t);

/* Whether the table has a slow game or waits to begin one. Its seats are then never given up. */
bool deadlines_are_days(const table *t);

/* For such a table: its game goes to sleep, or the invitation to it lapses. */
uint64_t deadline_of_visit(const table *t);

/* Sets the table's timer to the next of these, or of the holds. */
void deadlines_wind(table *t);

#endif
