/* The keys of the user's accounts at one host: a file in the data folder that only they can read.
 * A key leaves it only when the host says that it is revoked or that its account is deleted, since
 * it may be the one way in. A host that only does not know it may be on the wrong data folder. */
#ifndef REMOTE_KEYRING_H
#define REMOTE_KEYRING_H

#include "kit/base/json.h"

typedef struct keyring {
    const char *data_folder; /* may be NULL */
    const char *host;
} keyring;

typedef struct kept_key {
    char key[PARLOR_NAME]; /* "" for none */
    char account[PARLOR_NAME];
    char local_name[PARLOR_NAME]; /* what Parlor called the user when they signed in */
    bool was_refused; /* the host did not know this account's key when it was last tried */
    size_t spares;    /* other keys for that name, which the host has refused before */
} kept_key;

/* The key of that account, in any letter case; with NULL, of the one that is signed in. */
bool keyring_find(const keyring *ring, const char *account, kept_key *found);

/* A new list of the accounts whose keys are kept. Unless `user` is NULL, only those that have that
 * name or were signed in to under it. */
json_t *keyring_names(const keyring *ring, const char *user);

/* Each returns 0 or PARLOR_EFAIL. The first also makes it the account that is signed in. */
int keyring_keep(const keyring *ring, const kept_key *key, parlor_error *error);
int keyring_sign_out(const keyring *ring, const kept_key *key, parlor_error *error);
int keyring_forget(const keyring *ring, const kept_key *key, parlor_error *error);

/* Likewise, for the host's answer to a key. A refused one changes places with the first spare. */
int keyring_note_refusal(const keyring *ring, const kept_key *key, parlor_error *error);
int keyring_note_welcome(const keyring *ring, const kept_key *key, parlor_error *error);

#endif
