/* The ledger's scores as JSON or as tables for people, written a row at a time. */
#ifndef PROTOCOL_SCORE_LIST_H
#define PROTOCOL_SCORE_LIST_H

#include "kit/base/buffer.h"

#include <parlor/storage.h>

/* Start one with its first two fields, and the third unless all of it is wanted in `out`. */
typedef struct score_list {
    parlor_ledger *ledger;
    parlor_search search;
    bool (*drain)(buffer *out); /* takes what has been written so far; returns false to stop */
    bool at_club;
    buffer out;
} score_list;

/* Each blocks, appends no last newline, and returns as the ledger does. */
int score_list_add_json(score_list *list, parlor_error *error);
int score_list_add_text(score_list *list, parlor_error *error);

#endif
