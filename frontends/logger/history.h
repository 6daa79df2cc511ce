/* The `history` command: a line for each of the newest logs, read off the loop thread. */
#ifndef LOGGER_HISTORY_H
#define LOGGER_HISTORY_H

#include "journal.h"
#include "kit/io/files.h"

/* Whether a log's last event ends a game, which spares reading the rest of it. */
bool history_is_over(const file_entry *file);

/* Counts as open on the shelf until the request has been answered. */
void history_answer(shelf *s, parlor_request *request);

#endif
