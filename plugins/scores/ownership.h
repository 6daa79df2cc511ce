/* Which score file a WAL belongs to. SQLite goes by its name alone, and would replay it onto a
 * backup that has been moved into the file's place. So scores.owner names the two together.
 * Call these with the folder locked. */
#ifndef SCORES_OWNERSHIP_H
#define SCORES_OWNERSHIP_H

enum { IDENTITY_TEXT = 80 };

/* Tells a file from any other that has had its name; "" if there is none. */
void file_identity(const char *path, char identity[IDENTITY_TEXT]);

/* Before opening: removes a WAL whose file has been replaced. */
void ownership_check(const char *folder, const char *path);

/* After opening, and after closing. */
void ownership_note(const char *folder, const char *path);

#endif
