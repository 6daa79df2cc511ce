/* Large blocks of memory, in which look-ups land all over. */
#ifndef TUPLES_TABLE_H
#define TUPLES_TABLE_H

#include <parlor/plugin.h>

/* Zeroed, and in huge pages where the system has them. Returns NULL with an error if there is not
 * that much memory. */
void *table_allocate(size_t bytes, parlor_error *error);

/* The start of a file, read-only, in memory that every process which maps it shares. */
void *table_map(int fd, size_t bytes, parlor_error *error);

void table_free(void *table, size_t bytes);

#endif
