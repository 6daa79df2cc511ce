/* The score file: opening it, replacing one that is damaged, and transactions on it. These calls
 * block, and suit any thread. */
#ifndef SCORES_DATABASE_H
#define SCORES_DATABASE_H

#include "kit/io/mailbox.h"
#include "kit/sql/statements.h"
#include "ownership.h"

enum { TRIES_WHILE_LOCKED = 20 }; /* each transaction waits for a lock only briefly */

typedef struct database {
    const char *folder; /* NULL if the user has no home */
    char *path;
    bool is_private; /* the file is never touched, and `stand_in` is all there is */
    mailbox *mail;
    void (*replaced)(void *user); /* it has gone, or another is in its place; `lock` is held */
    void *user;

    uv_mutex_t lock;
    connection file;
    connection stand_in; /* a temporary one, while the file cannot be created or migrated */
    char identity[IDENTITY_TEXT];
    uint64_t replacements;
    uint64_t used_at; /* by thread_now */
} database;

/* Start one with its first six fields, less `path`. Neither touches the disk. */
void database_init(database *db);
void database_free(database *db);

typedef enum intent {
    TO_READ,  /* if there is no file yet, there is nothing to read and no work is done */
    TO_INDEX, /* writes what logs also hold, so a stand-in will do */
    TO_KEEP,
} intent;

typedef void database_work(connection *c, void *user);

/* Does all of the work or none. Returns 0, PARLOR_EFULL if someone else has the file locked, or
 * PARLOR_EFAIL. A file from a newer Parlor is refused untouched. */
int database_transact(database *db, intent purpose, database_work *work, void *user,
                      parlor_error *error);

/* Notices if the file has been deleted or replaced, and returns how often that has happened. */
uint64_t database_look(database *db);

/* Closes the file once it has not been used for a while. That syncs it and leaves no WAL, so that
 * it can be copied or replaced. Returns when to call again, or THREAD_NEVER. */
uint64_t database_rest(database *db);

#endif
