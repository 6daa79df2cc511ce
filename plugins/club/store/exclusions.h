/* What counts for nobody: void games, and banned or deleted accounts. The ledger is told of them
 * too, and told again if it has been rebuilt. */
#ifndef CLUB_EXCLUSIONS_H
#define CLUB_EXCLUSIONS_H

#include "store/store.h"

/* For a query: whether an account is in good standing. */
#define NOT_EXCLUDED(column) column " NOT IN (SELECT id FROM exclusions WHERE lifted = 0)"

void exclusions_set(store *s, const char *id, bool excluded);
bool exclusions_have(store *s, const char *id);

void exclusions_pass_on(store *s, task *t);

#endif
