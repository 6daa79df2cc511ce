/* A game without a log in the data folder cannot be found again after a kill. So while the score
 * file is locked or failing, its record goes in a small file beside it, which the next start takes
 * in. Parlor 1.0 left best scores in such files too. These calls block. */
#ifndef SCORES_NOTES_H
#define SCORES_NOTES_H

#include "database.h"

#include <parlor/storage.h>

/* For this process's own notes. Free it. */
char *notes_path(const char *folder);

/* Returns false if it could not be written. */
bool notes_add(const char *path, const parlor_record *record);

/* Takes in every note in the folder, and deletes it. Returns as database_transact does. */
int notes_take_in(database *db, parlor_error *error);

#endif
