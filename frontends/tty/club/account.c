/* Claiming a name, signing in, the account's devices and its recovery key. */
#include "club/pages.h"

#include <inttypes.h>
#include <strings.h>

static const query claiming = {
    "Claim a name", "There is no password: this device keeps the key to the name.", true};
static const query signing_in = {
    "Sign in",
    "Type or paste the code that \"Add a device\" shows on a device that is signed in, or your "
    "recovery key. If this device has been signed in before, the account's name will do.",
    true};
static const query labelling = {"Name this device", "The name appears in your list of devices.",
                                true};
static const query revoking = {"Revoke that device",
                               "Its key is destroyed, and whoever uses it is signed out.", false};
static const query replacing = {"New recovery key", "The one that you have stops working.", false};
static const query signing_out = {
    "Sign out", "You play as a guest. This device keeps its key, and this page signs you in again.",
    false};
static const query revoking_own = {
    "Revoke this device",
    "To come back you need a code from another device, or your recovery key. Without either, the "
    "account is lost.",
    false};
static const query deleting = {
    "Delete your account",
    "Your name, ratings and devices go for good. To go ahead, type the account's name.", true};

static void ask(club *c) {
    if (*club_account(&c->replies))
        club_ask(c, "devices");
}

/* Returns whether the user's name is among them. */
static bool add_kept_accounts(const club *c, sheet *s) {
    const json_t *names = club_kept_names(&c->replies);
    bool has_own = false;
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        char label[PARLOR_NAME + 32];
        if (!name)
            continue;
        PRINT(label, "Sign in as %s", name);
        sheet_add_command(s, label, "this device has its key", "login %s", name);
        has_own |= strcasecmp(name, c->facts.user) == 0;
    }
    return has_own;
}

static void build_for_guest(const club *c, sheet *s) {
    char label[PARLOR_NAME + 32];
    buffer_add(&s->intro,
               "You play as a guest. With a name of your own you get ratings, slow games, the "
               "daily game and a profile. It takes no password and no mail.");
    PRINT(label, "Claim the name %s", c->facts.user);
    if (!add_kept_accounts(c, s))
        sheet_add_command(s, label, "", "register %s", c->facts.user);
    sheet_add_command(s, "Claim another name", "", "register")->query = &claiming;
    sheet_add_command(s, "Sign in with a code or a recovery key", "", "login")->query = &signing_in;
}

static void add_device(sheet *s, const json_t *device) {
    int64_t number = json_number_at(device, "device");
    const char *name = json_text_at(device, "label");
    bool own = json_flag_at(device, "own");
    buffer label = {0}, value = {0}, added = {0};
    buffer_print(&label, "%" PRId64 "  %.128s", number, *name ? name : "(no name)");
    buffer_add(&value, own ? "this device" : "seen ");
    if (!own)
        date_add(&value, json_number_at(device, "seen"), true);
    date_add(&added, json_number_at(device, "added"), false);
    deed *d =
        sheet_add_command(s, buffer_text(&label), buffer_text(&value), "revoke %" PRId64, number);
    d->verb = "revoke";
    d->query = own ? &revoking_own : &revoking;
    PRINT(d->remark, "Added on %s.", buffer_text(&added));
    buffer_free(&label);
    buffer_free(&value);
    buffer_free(&added);
}

static void build_account(club *c, sheet *s) {
    const json_t *reply = c->replies.said[SAID_DEVICES];
    const json_t *devices = json_object_get(reply, "devices");
    bool recoverable = json_flag_at(reply, "recovery");
    if (!*club_account(&c->replies)) {
        build_for_guest(c, s);
        return;
    }
    buffer_print(&s->intro, "You are signed in as %.128s.", club_account(&c->replies));
    sheet_add_command(s, "Add a device", "", "link");
    deed *d = sheet_add_command(s, "Make a recovery key",
                                recoverable ? "you have one"
                                : reply     ? "you have none yet"
                                            : "",
                                "recovery");
    d->query = recoverable ? &replacing : NULL;
    PRINT(d->remark, "It signs you in when you have lost all your devices.");
    sheet_add_command(s, "Name this device", "", "device")->query = &labelling;
    sheet_add_command(s, "Sign out", "", "logout")->query = &signing_out;
    sheet_add_command(s, "Delete your account", "", "delete-account")->query = &deleting;
    sheet_add_heading(s, "Devices");
    for (size_t i = 0; i < json_array_size(devices); i++)
        add_device(s, json_array_get(devices, i));
}

const club_page account_page = {.tab = "Account", .build = build_account, .ask = ask};

static void build_recovery(club *c, sheet *s) {
    const char *key = json_text_at(c->replies.said[SAID_RECOVERY], "key");
    buffer_add(&s->title, "Your recovery key");
    buffer_print(&s->intro,
                 "Keep it somewhere safe; it is not shown again. Whoever has it can sign in as "
                 "you.\n \n%.200s",
                 key);
    deed *d = sheet_add(s, "Copy the key", "");
    d->copied = key;
    d->verb = "copy";
}

const club_page recovery_page = {.build = build_recovery};
