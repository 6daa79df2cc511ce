/* Past games as the rows of a list. */
#ifndef TTY_HISTORY_PAGE_H
#define TTY_HISTORY_PAGE_H

#include "pages/list.h"

#include "kit/base/json.h"

/* Adds a row for each of the `logs` of a `history` reply, in their order. */
void history_add_rows(list *rows, const json_t *logs);

/* Appends who played one of them, and with which options. */
void history_describe(buffer *out, const json_t *log);

#endif
