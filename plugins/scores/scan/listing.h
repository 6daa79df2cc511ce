/* The names of a folder's logs, as the ledger has them, such as "logs/NAME.jsonl". */
#ifndef SCORES_LISTING_H
#define SCORES_LISTING_H

#include "kit/base/buffer.h"

#include <stdatomic.h>

typedef struct listing {
    buffer text;
    const char **names;
    size_t count;
} listing;

/* Blocks. The names are in no order, and there are none if the folder has more than `most` or the
 * reading is cancelled. Returns 0 or PARLOR_EFAIL. Free it in any case. */
int listing_read(listing *l, const char *data_folder, const char *folder, size_t most,
                 const atomic_bool *cancelled, parlor_error *error);
void listing_free(listing *l);

/* Puts the names from `first` on in their places, and leaves the earlier ones in any order. */
void listing_sort_from(listing *l, size_t first);

#endif
