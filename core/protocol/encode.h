/* Writes events as JSON. */
#ifndef PROTOCOL_ENCODE_H
#define PROTOCOL_ENCODE_H

#include "kit/base/json.h"
#include "match/match.h"

/* Indexed by parlor_event_type and parlor_status. */
extern const char *const event_names[PARLOR_EVENT_STATE + 1];
extern const char *const status_names[PARLOR_DRAW + 1];

/* As in `over`; the reason is "" unless one side has conceded. */
const char *result_name(const match *m);
const char *reason_name(const match *m);

typedef enum secrecy {
    WITHOUT_SEED,
    WITH_SEED,
    WITH_SEED_AND_SEATS, /* for a log: a host's token hashes and accounts too, or the seat that was
                            joined */
} secrecy;

/* The names of the legal moves. */
json_t *encode_legal(const match *m);

/* Appends the line for a step that `m` has taken; `view` is its view. */
void encode_step(buffer *out, const match *m, const parlor_view *view, const step *s,
                 const char *table, secrecy shown);

#endif
