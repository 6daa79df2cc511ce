/* Writes events as JSON. */
#ifndef RULES_ENCODE_H
#define RULES_ENCODE_H

#include "kit/json.h"
#include "rules/match.h"

enum { LOG_FORMAT = 1 };

/* Indexed by parlor_event_type, parlor_status and ending. */
extern const char *const event_names[PARLOR_EVENT_STATE + 1];
extern const char *const status_names[PARLOR_DRAW + 1];
extern const char *const reason_names[FORFEITED + 1];

const char *result_name(const match *m);

/* The event for a step that `m` has taken; `view` is its view. */
json_t *encode_step(const match *m, const parlor_view *view, const step *s, const char *table,
                    bool with_seed);

/* For the `start` in a hosted log, from which a restart gives the seats back. */
void encode_add_token_hashes(json_t *event, const setup *s);

#endif
