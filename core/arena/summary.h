/* An arena's results as JSON, from which its other reports are made. */
#ifndef ARENA_SUMMARY_H
#define ARENA_SUMMARY_H

#include "arena/arena.h"

json_t *summary_of(const arena *a);

#endif
