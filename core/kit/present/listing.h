/* Scores, tables and seats, laid out for people. The JSON may come from another host. */
#ifndef KIT_LISTING_H
#define KIT_LISTING_H

#include "kit/base/json.h"

void listing_add_scores(buffer *out, json_t *rows);

/* The same for more rows than should be in memory at once: measure each, add each best score and
 * then each tally, and end. All zeroes is a fresh layout. */
typedef struct score_layout {
    int widths[2][6];
    bool measured[2], headed[2]; /* the best scores, and the tallies */
} score_layout;

void listing_measure_score(score_layout *layout, json_t *row);
void listing_add_score(buffer *out, score_layout *layout, json_t *row);
void listing_end_scores(buffer *out, const score_layout *layout);

void listing_add_tables(buffer *out, json_t *tables);

/* Whom a table waits for, and how long; nothing if all is well. */
void listing_add_seats(buffer *text, const parlor_table *t);

/* One seat of a `seats` line. */
json_t *listing_seat(const parlor_table *t, int index);
extern const char *const presence_names[PARLOR_AWAY + 1];

/* One entry of a `tables` reply, on one line. */
void listing_add_table(buffer *out, json_t *entry);

#endif
