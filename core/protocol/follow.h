/* Follows a stream of events, holding each to the rules and to those before it. Verify, resume,
 * replay and watch all read through this. */
#ifndef PROTOCOL_FOLLOW_H
#define PROTOCOL_FOLLOW_H

#include "match/chance.h"
#include "protocol/decode.h"

/* Start one as (follower){.plugins = catalog}. */
typedef struct follower {
    catalog *plugins;
    match match; /* has no game until a `start` or `state` has come */
    parlor_view view;
    char table[PARLOR_NAME];
    step step;          /* the latest */
    odds spawn;         /* of the latest move's spawn; `total` is 0 if it had none */
    bool whole;         /* this game has been seen from its start */
    bool shows_repeats; /* a visitor of its log is called for those too */
    bool repeated;      /* the latest event was one */
    buffer expected;
} follower;

typedef enum followed {
    FOLLOWED_STEP,   /* `step` holds what happened */
    FOLLOWED_REPEAT, /* a `state` of the same position, which may bring a name or practice */
    FOLLOWED_OTHER,  /* a reply, or an event of a later version */
} followed;

/* Returns a `followed`, or PARLOR_EFAIL, after which only a `start` or `state` can follow. */
int follow_event(follower *f, const json_t *event, parlor_error *error);

/* The same from text; may also return PARLOR_ESYNTAX. */
int follow_line(follower *f, const char *text, size_t length, parlor_error *error);

/* Skips ahead in a game that has been followed from its `start` alone: takes the position after
 * the move in `text` on trust, as a `state`. Returns false if the line is no such move. */
bool follow_from_move(follower *f, const char *text, size_t length);

void follower_free(follower *f);

#endif
