/* Which games and logs are in use, among all processes. A claim is a lock on the byte of a file
 * that a name hashes to, so one descriptor holds any number, and they end with the process. */
#ifndef KIT_CLAIMS_H
#define KIT_CLAIMS_H

#include <stdbool.h>

/* In the data folder. Has a claim for the id of each game that is at a table. */
#define GAME_CLAIMS "games.lock"

/* Returns false only if another descriptor has the claim. */
bool claim_take(int fd, const char *name);
void claim_drop(int fd, const char *name);

/* Whether any process has it, this one included. */
bool claim_is_taken(const char *path, const char *name);
bool claim_is_any_taken(const char *path);

/* Those who must not use a data folder at the same time. Each enters it and then looks for the
 * other. The lock is on the folder itself, so it needs neither room nor the right to write. */
typedef enum folder_user { FOLDER_HOST, FOLDER_RESTORER } folder_user;

/* Returns a descriptor of the folder, which is left by closing that; or -1 with errno set. */
int folder_enter(const char *folder, folder_user as);
bool folder_has_other(int fd, folder_user user);

#endif
