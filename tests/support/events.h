/* Looking into JSON Lines. */
#ifndef SUPPORT_EVENTS_H
#define SUPPORT_EVENTS_H

#include "kit/base/json.h"

NEVER_NULL json_t *parse_json(const char *text);

/* An array of the lines of `text`, each of which must be a whole JSON object. */
NEVER_NULL json_t *events_of(const char *text);

/* Counts from 0; -1 is the last. */
NEVER_NULL json_t *event_at(const char *text, int index);

/* The value at a path like "spawn.cell": a string as it is, else compact JSON, or "" if absent. */
NEVER_NULL const char *field(const json_t *event, const char *path);

/* That field of every line that has it: column(text, "event") is like "start move over". */
NEVER_NULL const char *column(const char *text, const char *path);

/* The lines that have a `seq`, less `state`, with sorted keys and no `time`, `id` or `ply`: what
 * two accounts or two plays of the same games must agree on. */
NEVER_NULL const char *story_of(const char *text);

/* An event's board as --board takes it: "2,0,0/0,0,0/0,0,4". */
NEVER_NULL const char *board_of(const json_t *event);

#define assert_field(event, path, value) ck_assert_str_eq(field(event, path), value)
#define assert_events(text, names) ck_assert_str_eq(column(text, "event"), names)

#endif
