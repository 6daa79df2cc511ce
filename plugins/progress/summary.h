/* Statistics: the ledger's games with their reviews, for each name, game and options. */
#ifndef PROGRESS_SUMMARY_H
#define PROGRESS_SUMMARY_H

#include "backlog.h"

/* Each text that is not NULL narrows it. */
typedef struct summary_wish {
    const char *game;
    const char *name;
    const char *account;
    bool is_local; /* leaves out the games that this machine has hosted */
    size_t most_weeks;
    parlor_patience patience;
} summary_wish;

typedef struct summary {
    json_t *rows;       /* by name, and each name's latest game first */
    candidates waiting; /* for their review */
    candidates quick;   /* those of them that will not take long */
} summary;

/* Blocks, and needs an open store. Returns as the ledger's questions do. Free it in any case. */
int summary_make(store *s, const summary_wish *wish, summary *made, parlor_error *error);
void summary_free(summary *made);

#endif
