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
    step step;  /* the latest */
    odds spawn; /* of the latest move's spawn; `total` is 0 if it had none */
    bool whole; /* this game has been seen from its start */
} follower;

typedef enum followed {
    FOLLOWED_STEP,   /* `step` holds what happened */
    FOLLOWED_REPEAT, /* a `state` that tells nothing new */
    FOLLOWED_OTHER,  /* a reply, or an event of a later version */
} followed;

/* Returns a `followed`, or PARLOR_EFAIL, after which only a `start` or `state` can follow. */
int follow_event(follower *f, const json_t *event, parlor_error *error);

/* The same from text; may also return PARLOR_ESYNTAX. */
int follow_line(follower *f, const char *text, size_t length, parlor_error *error);

void follower_free(follower *f);

/* Returns 0 to go on, 1 to stop early, or PARLOR_EFAIL. */
typedef int step_visitor(void *user, const follower *f, uint64_t line, parlor_error *error);

/* Follows a log, or standard input for "-", in constant memory, and blocks until it is done.
 * Returns 0; 1 if its last line is torn, with a warning in `error`; or PARLOR_EFAIL. */
int follow_file(follower *f, const char *path, step_visitor *visit, void *user,
                parlor_error *error);

#endif
