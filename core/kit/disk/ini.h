/* INI files as people write them: in any encoding that read_text_file takes, with or without
 * indentation, quotes, sections and comments, and with lines of any length. */
#ifndef KIT_INI_H
#define KIT_INI_H

#include "kit/base/common.h"

/* Borrowed for the length of the call. */
typedef struct ini_entry {
    const char *section; /* in lower case; "" before the first */
    const char *key;     /* in lower case, with '-' for '_' and without leading dashes */
    const char *value;   /* without its quotes or a comment */
    int line;
} ini_entry;

/* Returns 0, or a negative code that ends the reading. */
typedef int ini_taker(void *user, const ini_entry *entry, parlor_error *error);

/* Returns 0, or PARLOR_EINVAL with the first fault as "FILE:LINE: cause". */
int ini_read(const char *path, ini_taker *take, void *user, parlor_error *error);

#endif
