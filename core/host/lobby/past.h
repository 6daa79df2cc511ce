/* Fetches an earlier game by its id, off the loop: to replay, to race or to hand out. A host gives
 * only what anyone may see. That is no local game, no secret or private code, nothing of a race or
 * a day that is still going on, and no seed of an unfinished game. */
#ifndef HOST_PAST_H
#define HOST_PAST_H

#include "host/loop/core.h"
#include "match/tape.h"

typedef struct past_game {
    int status; /* 0; PARLOR_EINVAL if there is no such game; PARLOR_EILLEGAL if it is sealed */
    parlor_error error; /* fit for a guest */
    parlor_record record;
    tape tape; /* which the taker may empty */
    int fd;    /* or its log, if that was asked for; the taker closes it */
} past_game;

typedef void past_taker(void *user, past_game *game);

/* Calls `take` once, later. Only a finished game is given `as_log`. */
void past_fetch(core *c, const char *id, bool as_log, past_taker *take, void *user);

/* Any thread; blocks. Whether others may still play the tiles of a hosted game at that date. */
bool past_is_sealed(parlor_ledger *ledger, const parlor_record *game, int64_t date);

#endif
