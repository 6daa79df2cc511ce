/* Opens a game that the ledger has a record of, whether its log is a file or in a database. */
#ifndef HOST_KEPT_LOG_H
#define HOST_KEPT_LOG_H

#include "host/loop/core.h"
#include "protocol/log_reader.h"

/* Any thread; blocks. `log` is as in a record, and the rest as for log_open_game. Returns 0 or
 * PARLOR_EFAIL. */
int kept_log_open(const core *c, const char *log, const char *id, bool alone, log_span *game,
                  parlor_error *error);
void kept_log_close(log_span *game);

#endif
