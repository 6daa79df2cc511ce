/* The score file is written a moment after the log. Resuming makes up for a kill in between, but
 * not once a game is over or has become practice. So then its best is at once put in a small file,
 * which the next transaction of any process takes in. Taking one in twice does no harm. */
#ifndef SCORES_MEMO_H
#define SCORES_MEMO_H

#include "kit/io/files.h"
#include "store.h"

/* A failure is not told: the transaction that follows meets the same cause. `folder` may be NULL.
 */
void memo_write(const char *folder, const score_key *key, int64_t score);

file_list memos_in(const char *folder);
bool memo_read(const char *path, score_key *key, int64_t *score);

#endif
