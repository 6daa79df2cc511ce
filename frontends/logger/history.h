/* The `history` command: a line for each of the newest logs, read off the loop thread. */
#ifndef LOGGER_HISTORY_H
#define LOGGER_HISTORY_H

#include "journal.h"

/* Counts as open on the shelf until the request has been answered. */
void history_answer(shelf *s, parlor_request *request);

#endif
