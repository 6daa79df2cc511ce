#include "kit/rules/opening_tiles.h"

#include "kit/base/buffer.h"

#include <inttypes.h>

/* The game itself says which sizes it has. */
int tiles_check_shape(int64_t columns, int64_t rows, parlor_error *error) {
    if (columns == rows && rows > 1 && rows <= PARLOR_MAX_SIDE)
        return 0;
    return INVALID(error, "Parlor cannot play a board of %" PRId64 "x%" PRId64, columns, rows);
}

int tiles_spawn(int side, int64_t column, int64_t row, int64_t rank, parlor_spawn *spawn,
                parlor_error *error) {
    if (MIN(column, row) < 0 || MAX(column, row) >= side)
        return FAIL(error, "a new tile is put outside the board");
    if (rank != 1 && rank != 2)
        return FAIL(error, "a new tile is neither a 2 nor a 4");
    *spawn = (parlor_spawn){(uint16_t)(row * side + column), 1, 1 << rank};
    return 0;
}

int tiles_put(opening_tiles *o, parlor_spawn spawn, parlor_error *error) {
    if (o->values[spawn.cell])
        return FAIL(error, "two opening tiles are put on one cell");
    o->values[spawn.cell] = spawn.value;
    return 0;
}

int tiles_begin(const opening_tiles *o, parlor_transcript *t, int64_t time, parlor_error *error) {
    buffer rows = {0};
    for (int i = 0; i < o->side * o->side; i++)
        buffer_print(&rows, "%s%d", !i ? "" : i % o->side ? "," : "/", (int)o->values[i]);
    int status = t->begin(t, "2048", buffer_text(&rows), time, error);
    buffer_free(&rows);
    if (status < 0)
        set_error(error, "Parlor cannot play its board of %dx%d: %s", o->side, o->side,
                  error->message);
    return status;
}
