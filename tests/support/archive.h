/* For benchmarks: data folders with very many games, each a copy of one that was really played,
 * under an id, a player and a token of its own. */
#ifndef SUPPORT_ARCHIVE_H
#define SUPPORT_ARCHIVE_H

#include "support/test.h"

/* Games of 2048 that a host's guests have left an hour ago, after a few moves. */
void archive_hosted(size_t count, bool finished);

/* The token for the seat in one of those games, counted from 0. */
NEVER_NULL const char *archive_token(size_t number);

/* Local games of 2048 of a few moves. They are unfinished, and all by the same player. */
void archive_local(size_t count);

/* Finished local games of 2048 on 3x3, by "ada", one every two hours. */
void archive_finished(size_t count);

/* Returns once the ledger has read every log, however long that takes. */
void archive_index(void);

#endif
