/* The secrets that lead into an account. Only their hashes are kept. */
#ifndef CLUB_KEYS_H
#define CLUB_KEYS_H

#include "kit/base/secrets.h"
#include "store/store.h"

typedef enum key_kind { KEY_DEVICE, KEY_RECOVERY, KEY_LINK } key_kind;

enum { MOST_DEVICES = 20, LINK_LETTERS = 8, LINK_SECONDS = 600 };

typedef struct key_use {
    char account[PARLOR_ID];
    key_kind kind;
    int64_t device;
} key_use;

/* Whether it is short enough to be guessed at all. */
bool key_is_short(const char *typed);

/* Letter case, spaces and dashes do not matter. Returns false if it is wrong or has expired. */
bool keys_find(store *s, const char *typed, int64_t date, key_use *found);

/* Returns the new device's number. */
int64_t keys_add_device(store *s, const char *account, int64_t date, char key[SECRET_TEXT]);
int64_t keys_count_devices(store *s, const char *account);
bool keys_have_device(store *s, const char *account, int64_t device);
void keys_remove(store *s, const char *account, key_kind kind);

/* Once a device's key has been removed: all else that the device may know is no longer trusted. */
void keys_note_revocation(store *s, const char *account, int64_t date);

/* These answer the commands of the same names, and the last notes that a device is in use. The
 * operand of `link` is an address or "". */
extern const chore chore_link, chore_recovery, chore_devices, chore_device, chore_revoke,
    chore_seen;

#endif
