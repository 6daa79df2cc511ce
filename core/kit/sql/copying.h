/* Copies rows from a SQLite file to a server. */
#ifndef KIT_COPYING_H
#define KIT_COPYING_H

#include "kit/sql/statements.h"

/* Opens a file to be read at one moment. Returns false if there is none. */
bool sql_open_to_copy(connection *from, const char *path);

/* `rows` selects, with `key` as its parameter unless that is NULL; and `into` is a table, perhaps
 * with a list of columns. A row that is there already stays as it is. Returns how many were new. */
int64_t sql_copy(connection *from, const char *rows, const char *key, connection *to,
                 const char *into);

#endif
