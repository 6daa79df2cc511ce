#include "store/people/keys.h"

#include "kit/base/days.h"
#include "kit/base/text.h"

#include <inttypes.h>
#include <qrencode.h>
#include <sha2.h>
#include <stdlib.h>
#include <string.h>

static size_t tidy(const char *typed, char plain[2 * SECRET_TEXT]) {
    size_t length = 0;
    for (; *typed && length + 1 < (size_t)2 * SECRET_TEXT; typed++)
        if (!strchr(" \t-", *typed))
            plain[length++] = *typed;
    plain[length] = '\0';
    text_lower(plain);
    return length;
}

bool key_is_short(const char *typed) {
    char plain[2 * SECRET_TEXT];
    return tidy(typed, plain) < SECRET_TEXT - 1;
}

static const char *hash_of(const char *typed, char hash[SHA256_DIGEST_STRING_LENGTH]) {
    char plain[2 * SECRET_TEXT];
    size_t length = tidy(typed, plain);
    return SHA256Data((const uint8_t *)plain, length, hash);
}

bool keys_find(store *s, const char *typed, int64_t date, key_use *found) {
    char hash[SHA256_DIGEST_STRING_LENGTH];
    sql_row *row = sql_run(
        &s->db,
        "SELECT account, kind, device FROM keys WHERE hash = ? AND (kind != ? OR added > ?)", "tii",
        hash_of(typed, hash), (int64_t)KEY_LINK, date - (int64_t)LINK_SECONDS * 1000);
    if (!row)
        return false;
    *found = (key_use){.kind = (key_kind)(int)sql_integer(row, 1), .device = sql_integer(row, 2)};
    PRINT(found->account, "%s", sql_text(row, 0));
    return true;
}

static void add(store *s, const char *secret, const char *account, key_kind kind, int64_t device,
                int64_t date) {
    char hash[SHA256_DIGEST_STRING_LENGTH];
    sql_run(&s->db, "INSERT INTO keys VALUES (?1, ?2, ?3, ?4, '', ?5, ?5)", "ttiii",
            hash_of(secret, hash), account, (int64_t)kind, device, date);
}

int64_t keys_add_device(store *s, const char *account, int64_t date, char key[SECRET_TEXT]) {
    sql_row *row = sql_run(&s->db,
                           "UPDATE accounts SET devices_added = devices_added + 1"
                           " WHERE id = ? RETURNING devices_added",
                           "t", account);
    int64_t device = row ? sql_integer(row, 0) : 0;
    secret_draw(key);
    add(s, key, account, KEY_DEVICE, device, date);
    return device;
}

static int64_t count(store *s, const char *account, key_kind kind) {
    sql_row *row = sql_run(&s->db, "SELECT count(*) FROM keys WHERE account = ? AND kind = ?", "ti",
                           account, (int64_t)kind);
    return row ? sql_integer(row, 0) : 0;
}

int64_t keys_count_devices(store *s, const char *account) {
    return count(s, account, KEY_DEVICE);
}

#define OF_THE_DEVICE " WHERE account = ?1 AND kind = 0 AND device = ?2"

bool keys_have_device(store *s, const char *account, int64_t device) {
    return sql_run(&s->db, "SELECT 1 FROM keys" OF_THE_DEVICE, "ti", account, device) != NULL;
}

void keys_remove(store *s, const char *account, key_kind kind) {
    sql_run(&s->db, "DELETE FROM keys WHERE account = ? AND kind = ?", "ti", account,
            (int64_t)kind);
}

/* That device may have asked for a link code, to come back with. */
void keys_note_revocation(store *s, const char *account, int64_t date) {
    keys_remove(s, account, KEY_LINK);
    sql_run(&s->db, "UPDATE accounts SET revoked_at = ? WHERE id = ?", "it", date, account);
}

static json_t *draw_qr(const char *text) {
    QRcode *code = QRcode_encodeString(text, 0, QR_ECLEVEL_L, QR_MODE_8, 1);
    json_t *rows = json_array();
    for (int y = 0; code && y < code->width; y++) {
        buffer row = {0};
        for (int x = 0; x < code->width; x++)
            buffer_add(&row, code->data[y * code->width + x] & 1 ? "1" : "0");
        json_array_append_new(rows, json_string(buffer_text(&row)));
        buffer_free(&row);
    }
    QRcode_free(code);
    return rows;
}

/* The code follows a '#', so a browser sends it to no server and no log has it. */
static void make_link(store *s, task *t) {
    if (keys_count_devices(s, t->account) >= MOST_DEVICES) {
        task_refuse(t, "limit", "an account can have %d devices; `revoke` one first", MOST_DEVICES);
        return;
    }
    char code[LINK_LETTERS + 1];
    secret_draw_code(code, LINK_LETTERS);
    keys_remove(s, t->account, KEY_LINK);
    add(s, code, t->account, KEY_LINK, 0, t->date);
    char *address = *t->operand ? str_format("%s#link=%s", t->operand, code) : NULL;
    buffer text = {0};
    buffer_print(&text,
                 "On the other device, sign in with the code %s within ten minutes: login %s", code,
                 code);
    if (address)
        buffer_print(&text, "\nOr open %s", address);
    task_answer(t,
                json_pack("{ss ss si ss* so}", "event", "link", "code", code, "seconds",
                          LINK_SECONDS, "address", address, "qr",
                          draw_qr(address ? address : code)),
                &text);
    free(address);
}

const chore chore_link = {make_link, 0};

static void make_recovery_key(store *s, task *t) {
    char key[SECRET_TEXT];
    secret_draw(key);
    keys_remove(s, t->account, KEY_RECOVERY);
    add(s, key, t->account, KEY_RECOVERY, 0, t->date);
    buffer text = {0};
    buffer_print(&text,
                 "Your recovery key is %s\nKeep it safe: it is shown only now, and whoever has it "
                 "can sign in as you. Any earlier one no longer works.",
                 key);
    task_answer(t, json_pack("{ss ss}", "event", "recovery", "key", key), &text);
}

const chore chore_recovery = {make_recovery_key, CHORE_MUST_LAST};

static void list_devices(store *s, task *t) {
    json_t *devices = json_array();
    buffer text = {0};
    for (sql_row *row = sql_run(&s->db,
                                "SELECT device, label, added, seen FROM keys"
                                " WHERE account = ? AND kind = 0 ORDER BY device",
                                "t", t->account);
         row; row = sql_next(&s->db, row)) {
        int64_t device = sql_integer(row, 0), seen = sql_integer(row, 3);
        json_array_append_new(devices, json_pack("{sI so sI sI sb}", "device", (json_int_t)device,
                                                 "label", json_safe_string(sql_text(row, 1)),
                                                 "added", (json_int_t)sql_integer(row, 2), "seen",
                                                 (json_int_t)seen, "own", device == t->device));
        char day[DAY_TEXT];
        day_write(day_of(seen), day);
        buffer_print(&text, "%2" PRId64 ". %s, last used %s%s\n", device,
                     *sql_text(row, 1) ? sql_text(row, 1) : "A device without a name", day,
                     device == t->device ? " (this one)" : "");
    }
    bool can_recover = count(s, t->account, KEY_RECOVERY) > 0;
    buffer_add(&text, can_recover ? "You have a recovery key."
                                  : "You have no recovery key; `recovery` makes one.");
    task_answer(
        t, json_pack("{ss so sb}", "event", "devices", "devices", devices, "recovery", can_recover),
        &text);
}

const chore chore_devices = {list_devices, 0};

static void label_device(store *s, task *t) {
    sql_run(&s->db, "UPDATE keys SET label = ?3" OF_THE_DEVICE, "tit", t->account, t->device,
            t->operand);
    list_devices(s, t);
}

const chore chore_device = {label_device, 0};

static void revoke_device(store *s, task *t) {
    uint64_t device;
    if (!parse_number(t->operand, &device) || !keys_have_device(s, t->account, (int64_t)device)) {
        task_refuse(t, "bad-option", "you have no device '%.40s'; `devices` lists their numbers",
                    t->operand);
        return;
    }
    if (keys_count_devices(s, t->account) == 1 && !count(s, t->account, KEY_RECOVERY)) {
        task_refuse(t, "not-allowed",
                    "that is the only way into your account; make a recovery key first, or delete "
                    "the account");
        return;
    }
    sql_run(&s->db, "DELETE FROM keys" OF_THE_DEVICE, "ti", t->account, (int64_t)device);
    keys_note_revocation(s, t->account, t->date);
    t->found = json_pack("{sI}", "device", (json_int_t)device);
    list_devices(s, t);
}

const chore chore_revoke = {revoke_device, CHORE_MUST_LAST};

static void note_use(store *s, task *t) {
    sql_run(&s->db, "UPDATE keys SET seen = ?3" OF_THE_DEVICE " AND seen < ?3 - 60000", "tii",
            t->account, t->device, t->date);
}

const chore chore_seen = {note_use, 0};
