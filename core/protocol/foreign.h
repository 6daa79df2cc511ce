/* Other programs' recorded games, which importers read. These calls block. */
#ifndef PROTOCOL_FOREIGN_H
#define PROTOCOL_FOREIGN_H

#include "loader/catalog.h"

#include <parlor/importer.h>
#include <parlor/table.h>

/* The importer for an open file or pipe, or NULL. It takes nothing out of either, and waits for a
 * pipe's first bytes for `patience` milliseconds, or for ever if that is -1. */
const parlor_importer *foreign_importer(catalog *plugins, int fd, int patience);

typedef struct foreign_game {
    int fd; /* of its log, in memory; the caller closes it */
    char id[PARLOR_ID];
    uint64_t moves;
    int64_t score;
} foreign_game;

/* Reads `fd` to its end, closes it, and makes a log of the game under the name of `player`.
 * Returns 0; 1 with a warning in `error`; or PARLOR_EFAIL. Both begin with the title and the
 * format.
 */
int foreign_convert(catalog *plugins, const parlor_importer *importer, const char *title, int fd,
                    const char *player, foreign_game *game, parlor_error *error);

#endif
