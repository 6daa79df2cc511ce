#include "keyring.h"

#include "kit/base/text.h"
#include "kit/disk/files.h"
#include "link/site.h"
#include "words.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <sha2.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/file.h>
#include <unistd.h>

/* The first part is for people; the hash keeps any two hosts apart. */
static char *path_of(const keyring *ring) {
    char host[SITE_TITLE], hash[SHA256_DIGEST_STRING_LENGTH];
    PRINT(host, "%s", ring->host);
    if (!strchr(host, '/'))
        text_lower(host);
    SHA256Data((const uint8_t *)host, strlen(host), hash);
    for (char *c = host; *c; c++)
        if (!isalnum((unsigned char)*c) && (*c != '.' || c == host))
            *c = '_';
    return str_format("%s/keys/%.80s-%.24s.json", ring->data_folder, host, hash);
}

/* NULL if nothing is kept. */
static json_t *read_kept(const keyring *ring) {
    if (!ring->data_folder)
        return NULL;
    char *path = path_of(ring);
    json_t *kept = json_load_file(path, 0, NULL);
    free(path);
    return kept;
}

bool keyring_find(const keyring *ring, const char *account, kept_key *found) {
    json_t *kept = read_kept(ring), *entry;
    const char *wanted = account ? account : json_text_at(kept, "signed_in"), *name;
    *found = (kept_key){0};
    json_object_foreach (json_object_get(kept, "accounts"), name, entry) {
        if (strcasecmp(name, wanted) != 0)
            continue;
        copy_word(found->key, json_text_at(entry, "key"));
        PRINT(found->account, "%s", name);
        PRINT(found->local_name, "%s", json_text_at(entry, "local_name"));
        found->was_refused = json_flag_at(entry, "refused");
        found->spares = json_array_size(json_object_get(entry, "spares"));
    }
    json_decref(kept);
    return *found->key;
}

json_t *keyring_names(const keyring *ring, const char *user) {
    json_t *names = json_array(), *kept = read_kept(ring), *entry;
    const char *name;
    json_object_foreach (json_object_get(kept, "accounts"), name, entry)
        if (!user || strcasecmp(name, user) == 0 ||
            str_equal(json_text_at(entry, "local_name"), user))
            json_array_append_new(names, json_string(name));
    json_decref(kept);
    return names;
}

/* A file that makes no sense is put aside, since a key might still be rescued from it. */
static json_t *read_to_change(const keyring *ring, const char *path, parlor_error *error) {
    json_t *kept = json_load_file(path, 0, NULL);
    if (json_is_object(json_object_get(kept, "accounts")))
        return kept;
    json_decref(kept);
    char *aside = damaged_name(path);
    bool is_clear = rename(path, aside) == 0 || errno == ENOENT;
    if (!is_clear)
        set_error(error, "cannot read or replace %s: %s", path, strerror(errno));
    free(aside);
    return is_clear ? json_pack("{so s{}}", "host", json_safe_string(ring->host), "accounts")
                    : NULL;
}

static int store(const char *path, json_t *kept, parlor_error *error) {
    if (!json_object_size(json_object_get(kept, "accounts")))
        return unlink(path) == 0 || errno == ENOENT
                   ? 0
                   : FAIL(error, "cannot delete %s: %s", path, strerror(errno));
    buffer text = {0};
    json_add_line(&text, json_incref(kept), 0);
    int status = replace_file(path, buffer_text(&text), text.length, error);
    buffer_free(&text);
    return status;
}

typedef void change(json_t *kept, const kept_key *key);

/* The folder is locked meanwhile, or another Parlor's new key could be written over. */
static int apply(const keyring *ring, change *how, const kept_key *key, parlor_error *error) {
    if (!ring->data_folder)
        return FAIL(error, "neither HOME nor XDG_DATA_HOME is set");
    char *folder = str_format("%s/keys", ring->data_folder), *path = path_of(ring);
    int status = make_folders(folder, error);
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock >= 0)
        flock(lock, LOCK_EX);
    json_t *kept = status < 0 ? NULL : read_to_change(ring, path, error);
    if (kept)
        how(kept, key);
    status = kept ? store(path, kept, error) : PARLOR_EFAIL;
    if (lock >= 0) {
        fsync(lock);
        close(lock);
    }
    json_decref(kept);
    free(path);
    free(folder);
    return status;
}

/* NULL if another Parlor has got a newer key for that account. */
static json_t *entry_with(const json_t *kept, const kept_key *key) {
    json_t *entry = json_object_get(json_object_get(kept, "accounts"), key->account);
    return str_equal(json_text_at(entry, "key"), key->key) ? entry : NULL;
}

/* Whoever claims their name again at a host that has lost its accounts will need the old key once
 * it has them back. */
static void keep(json_t *kept, const kept_key *key) {
    json_t *accounts = json_object_get(kept, "accounts");
    const json_t *old = json_object_get(accounts, key->account);
    json_t *spares = json_array();
    json_array_extend(spares, json_object_get(old, "spares"));
    if (json_flag_at(old, "refused") && !entry_with(kept, key))
        json_array_append(spares, json_object_get(old, "key"));
    json_object_set_new(accounts, key->account,
                        json_pack("{ss ss sO*}", "key", key->key, "local_name", key->local_name,
                                  "spares", json_array_size(spares) ? spares : NULL));
    json_decref(spares);
    json_put(kept, "signed_in", json_string(key->account));
}

/* Returns false if there is none. */
static bool take_spare(json_t *entry) {
    json_t *spares = json_object_get(entry, "spares");
    return json_object_set(entry, "key", json_array_get(spares, 0)) == 0 &&
           json_array_remove(spares, 0) == 0;
}

static void note_refusal(json_t *kept, const kept_key *key) {
    json_t *entry = entry_with(kept, key);
    if (!entry)
        return;
    json_put(entry, "refused", json_true());
    if (take_spare(entry))
        json_array_append_new(json_object_get(entry, "spares"), json_string(key->key));
}

static void note_welcome(json_t *kept, const kept_key *key) {
    json_object_del(entry_with(kept, key), "refused");
}

static void sign_out(json_t *kept, const kept_key *key) {
    if (str_equal(json_text_at(kept, "signed_in"), key->account))
        json_object_del(kept, "signed_in");
}

static void forget(json_t *kept, const kept_key *key) {
    json_t *entry = entry_with(kept, key);
    if (!entry)
        return;
    if (take_spare(entry))
        json_put(entry, "refused", json_true());
    else
        json_object_del(json_object_get(kept, "accounts"), key->account);
    sign_out(kept, key);
}

int keyring_keep(const keyring *ring, const kept_key *key, parlor_error *error) {
    return apply(ring, keep, key, error);
}

int keyring_sign_out(const keyring *ring, const kept_key *key, parlor_error *error) {
    return apply(ring, sign_out, key, error);
}

int keyring_forget(const keyring *ring, const kept_key *key, parlor_error *error) {
    return apply(ring, forget, key, error);
}

int keyring_note_refusal(const keyring *ring, const kept_key *key, parlor_error *error) {
    return apply(ring, note_refusal, key, error);
}

int keyring_note_welcome(const keyring *ring, const kept_key *key, parlor_error *error) {
    return apply(ring, note_welcome, key, error);
}
