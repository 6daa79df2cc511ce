/* Networks in memory and on disk. docs/coach.md has the file format. */
#ifndef TUPLES_WEIGHTS_H
#define TUPLES_WEIGHTS_H

#include "network.h"

/* Zeroed, in huge pages where the system has them, since look-ups land all over it.
 * Returns NULL with an error if there is not that much memory. */
void *table_allocate(size_t bytes, parlor_error *error);
void table_free(void *table, size_t bytes);

/* `n` must have its shape set. Each returns 0 or PARLOR_EFAIL; loading returns PARLOR_EINVAL for a
 * file from a newer version. */
int network_allocate(network *n, parlor_error *error);
int network_load(network *n, const char *path, parlor_error *error);
int network_save(const network *n, const char *path, parlor_error *error);
void network_free(network *n);

#endif
