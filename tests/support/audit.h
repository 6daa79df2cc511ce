/* Works out from a host's logs, with none of the program's code, what its ledger must hold. */
#ifndef SUPPORT_AUDIT_H
#define SUPPORT_AUDIT_H

#include "support/test.h"

/* Whether an `over` that a guest saw is that of a game in which a move was made. */
bool over_is_kept(const json_t *over);

/* Whether its game's log has that `over`, exactly once. */
bool over_is_logged(const json_t *over);

/* Every log verifies, and `parlor history` and `parlor scores` say just what the logs do.
 *
 * A kill can take a game's last moves from its log after the ledger has had them. So a game whose
 * id is in `cut_short` may be listed as unfinished without a log, and may have set a best score up
 * to the number that is given for it. NULL allows neither. Returns the number of logs. */
size_t assert_ledger_equals_logs(const json_t *cut_short);

#endif
