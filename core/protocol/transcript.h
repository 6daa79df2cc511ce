/* Takes down a game as an importer tells it, holding each move to the rules, and writes its log. */
#ifndef PROTOCOL_TRANSCRIPT_H
#define PROTOCOL_TRANSCRIPT_H

#include "loader/catalog.h"
#include "match/tape.h"

#include <parlor/importer.h>

typedef struct transcript {
    parlor_transcript calls; /* first, so that the calls find the rest */
    catalog *plugins;
    const char *player;
    match match; /* has no game until it has begun */
    tape tape;   /* its times count from the start */
    int64_t began;
    buffer story; /* all that makes it this game, in whatever format it came */
} transcript;

/* `player` is borrowed. */
void transcript_open(transcript *t, catalog *plugins, const char *player);
void transcript_free(transcript *t);

/* Writes the log of a game that has begun, as practice, and its id. If the file did not say when it
 * was played, it ends at `saved`. Returns 0, or -1 with errno set. */
int transcript_write(transcript *t, int fd, int64_t saved, char id[PARLOR_ID]);

#endif
