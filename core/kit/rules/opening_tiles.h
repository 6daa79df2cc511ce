/* For importers of 2048: the tiles that a record puts down before its first slide. */
#ifndef KIT_OPENING_TILES_H
#define KIT_OPENING_TILES_H

#include "kit/base/common.h"

#include <parlor/importer.h>

/* Start one with its side. */
typedef struct opening_tiles {
    int side;
    int32_t values[PARLOR_MAX_CELLS];
} opening_tiles;

/* Each returns 0 or a code for the importer to return. Rows and columns count from 0. */

/* Whether 2048 is played on such a board. */
int tiles_check_shape(int64_t columns, int64_t rows, parlor_error *error);

/* A new tile, from its power of two. */
int tiles_spawn(int side, int64_t column, int64_t row, int64_t rank, parlor_spawn *spawn,
                parlor_error *error);

int tiles_put(opening_tiles *o, parlor_spawn spawn, parlor_error *error);
int tiles_begin(const opening_tiles *o, parlor_transcript *t, int64_t time, parlor_error *error);

#endif
