/* What the ledger holds, as JSON and in words. */
#ifndef KIT_RECORD_JSON_H
#define KIT_RECORD_JSON_H

#include "kit/base/json.h"

#include <parlor/storage.h>

/* Whether it came from another program. */
bool record_is_imported(const parlor_record *r);

/* As `parlor history --json` prints it, less the log. */
json_t *record_as_json(const parlor_record *r);

/* Appends how it has ended for a seat, such as "you won, because Bob resigned". */
void record_add_outcome(buffer *text, const parlor_record *r, int seat);

/* A row of `scores`. A club marks its guests, and says which game a score is from. */
json_t *score_as_json(const parlor_score *score, bool at_club);

#endif
