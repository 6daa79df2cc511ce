/* An importer: "cells:" and the cells of a game of tic-tac-toe, as digits. */
#include <parlor/importer.h>
#include <parlor/service.h>

#include <string.h>

#define HEADING "cells:"

static bool recognises(const char *text, size_t length) {
    return !strncmp(text, HEADING, strlen(HEADING));
}

static int read_cells(const char *text, size_t length, parlor_transcript *transcript,
                      parlor_error *error) {
    int status = transcript->begin(transcript, "tictactoe", ".../.../...", 0, error);
    for (const char *at = text + strlen(HEADING); status == 0 && *at > ' '; at++)
        status = transcript->move(transcript, (char[]){*at, 0}, (parlor_spawn){0}, 0, error);
    return status;
}

static const parlor_importer importer = {"list of cells", recognises, read_cells};

static void *extension(void *instance, const char *name) {
    return strcmp(name, PARLOR_IMPORTER) ? NULL : (void *)&importer;
}

static const parlor_service service = {.flags = PARLOR_SERVICE_IMPORTS, .extension = extension};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "cells", .version = "1", .summary = "reads cells",
              .service = &service);
