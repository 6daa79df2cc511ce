/* A file that only takes up room. When the disk is full, a host gives some of it back to write the
 * end of a game. These calls block; one thread at a time. */
#ifndef LOGGER_RESERVE_H
#define LOGGER_RESERVE_H

#include <stdbool.h>
#include <stddef.h>

/* Makes it as large as it should be, unless the disk is short of room. */
void reserve_fill(const char *path);

/* Gives back at least that much, or all that is left. Returns false if there was none. */
bool reserve_release(const char *path, size_t bytes);

#endif
