/* An arena's summary, for people and for spreadsheets. */
#ifndef ARENA_REPORT_H
#define ARENA_REPORT_H

#include "kit/base/json.h"

void report_add_text(buffer *out, json_t *summary);

/* Those two for a tournament's standings and crosstable. */
void report_add_tables(buffer *out, const json_t *summary);
void report_add_csv(buffer *out, const json_t *summary);

#endif
