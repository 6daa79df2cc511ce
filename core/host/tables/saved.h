/* An unfinished game on its way back from its log to a table. */
#ifndef HOST_SAVED_H
#define HOST_SAVED_H

#include "host/tables/table.h"
#include "protocol/follow.h"

/* Start one as all zeroes. */
typedef struct saved_game {
    follower follower;
    tape tape;
    parlor_record record;
    parlor_log *log; /* in which it goes on */
    buffer lines;    /* or else what its new log has to begin with */
} saved_game;

/* These three block, and suit any thread. Each returns a parlor_resumed, or PARLOR_EFAIL. */

/* Only reads: the game with that id, or the last one if `id` is NULL. */
int saved_read(saved_game *g, catalog *plugins, const char *path, const char *id,
               parlor_error *error);

/* Also takes hold of its log. `listed` needs no more than a log. Returns PARLOR_EFULL if someone
 * else has that, or has the game in another. */
int saved_fetch(saved_game *g, const core *c, const parlor_record *listed, parlor_error *error);

/* For a game whose `log` has come with an orphan of a site, as have the two texts. */
int saved_take_over(saved_game *g, const core *c, const char *head, const char *tail,
                    parlor_error *error);

/* Puts the game at a table, without showing it yet. */
void saved_put(saved_game *g, table *t);

/* Frees what is left, and lets go of the log. */
void saved_free(saved_game *g, const core *c);

/* A long game comes back without its early moves. If the table lacks them, this starts to fetch
 * them, has the client's command run again afterwards, and returns true. */
bool saved_recall_for(parlor_client *client);

#endif
