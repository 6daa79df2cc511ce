/* What follows when the host does not know a key. It may have been revoked, but the host may as
 * well be running on the wrong data folder, so the key is kept and tried again on every link. */
#include "kit/base/text.h"
#include "remote.h"

/* If that cannot be written, the key is still there, and the user is only told once more. */
static void note_refusal(const remote *r, const kept_key *key) {
    keyring ring = ring_of(r);
    parlor_error unused;
    keyring_note_refusal(&ring, key, &unused);
}

void unknown_key_put_aside(remote *r) {
    account *a = &r->account;
    keyring ring = ring_of(r);
    kept_key next;
    bool is_news = !a->key.was_refused;
    note_refusal(r, &a->key);
    if (keyring_find(&ring, a->key.account, &next) && next.spares) {
        next.was_refused = !is_news;
        a->key = next;
        if (a->spares_tried++ < next.spares)
            return;
    }
    a->unknown = a->key;
    a->unknown.was_refused = true;
    a->key = (kept_key){0};
    parlor_error told;
    set_error(&told,
              "%s does not know the key for %s, so you are a guest; the key is kept and will be "
              "tried again, but if it was revoked, use --login",
              r->site.title, a->unknown.account);
    if (is_news)
        r->host->warn(r->host, told.message);
}

void unknown_key_retry(remote *r) {
    account *a = &r->account;
    if (!*a->key.key)
        a->key = a->unknown;
    a->spares_tried = 0;
}

void unknown_key_settle(remote *r) {
    account *a = &r->account;
    keyring ring = ring_of(r);
    parlor_error unused;
    if (answering_for(r) == FOR_LOGIN && (a->key.was_refused || a->spares_tried))
        keyring_note_welcome(&ring, &a->key, &unused);
    a->key.was_refused = false;
    a->unknown = (kept_key){0};
}

void unknown_key_check_choice(remote *r, const json_t *event) {
    const kept_key *chosen = &r->account.chosen;
    if (!*chosen->key || !exchange_is(answering(r), "login") ||
        !strstr(answering(r)->command, chosen->key) ||
        !str_equal(json_text_at(event, "code"), "bad-key") || answering_for(r) == FOR_LOGIN)
        return;
    note_refusal(r, chosen);
    parlor_error told;
    set_error(&told, "%s does not know the key for %s, which is kept all the same%s", r->site.title,
              chosen->account, chosen->spares ? "; the next `login` tries another" : "");
    r->host->warn(r->host, told.message);
}
