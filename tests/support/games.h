/* Games of 2048 for tests that need one played, whatever its moves. */
#ifndef SUPPORT_GAMES_H
#define SUPPORT_GAMES_H

#include "support/test.h"

/* Below a top row, these complete a --board. */
#define EMPTY_ROWS "/0,0,0,0/0,0,0,0/0,0,0,0"

/* With --size 3, `left` loses on this board, whatever appears. */
#define NEARLY_LOST "0,8,16/32,64,128/8,16,32"

/* Commands for `count` moves, round and round; a few may be illegal. */
NEVER_NULL const char *circling(size_t count);

/* Makes `count` legal moves in lock-step and returns the last `move` event. */
NEVER_NULL json_t *make_moves(process *player, int count);

/* Plays a seeded run with an undo and two games into game.jsonl, and returns that log. */
NEVER_NULL const char *record_sample(void);

/* `parlor verify` accepts the log without a warning. */
#define assert_holds(path) assert_clean(RUN("", "verify", path))

#endif
