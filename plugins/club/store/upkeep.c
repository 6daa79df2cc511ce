#include "store/upkeep.h"

#include "kit/base/text.h"
#include "store/exclusions.h"
#include "store/games/plays.h"
#include "store/games/races.h"
#include "store/people/keys.h"
#include "store/people/names.h"
#include "store/uptime.h"

static void keep_invitation(store *s, task *t) {
    sql_run(&s->db, "DELETE FROM invitations WHERE code = ?", "t", t->operand);
    if (!t->given)
        return;
    buffer game = {0};
    json_add(&game, json_incref(t->given), 0);
    sql_run(&s->db, "INSERT INTO invitations VALUES (?, ?, ?)", "tit", t->operand,
            json_number_at(t->given, "until"), buffer_text(&game));
    buffer_free(&game);
}

const chore chore_invitation = {keep_invitation, 0};

/* After a kill, a game may have begun at a table whose invitation was still kept. */
static json_t *read_invitations(store *s, int64_t date) {
    json_t *all = json_array();
    sql_run(&s->db, "DELETE FROM invitations WHERE until < ?", "i", date);
    for (sql_row *row = sql_run(&s->db, "SELECT game FROM invitations", ""); row;
         row = sql_next(&s->db, row)) {
        json_t *invitation = json_loads(sql_text(row, 0), 0, NULL);
        parlor_search begun = {.account = json_text_at(invitation, "account"),
                               .table = json_text_at(invitation, "table")};
        parlor_record r = {0};
        parlor_error unused;
        s->ledger->games(s->ledger, &begun, take_record, &r, &unused);
        if (!*r.id && !exclusions_have(s, begun.account))
            json_array_append(all, invitation);
        json_decref(invitation);
    }
    if (s->server) /* they have been imported, and are for one host to open */
        sql_run(&s->db, "DELETE FROM invitations", "");
    return all;
}

/* The ledger may have been put back to an older one while no host ran. On a site, races come
 * back as orphans. */
static void begin(store *s, task *t) {
    if (!s->server)
        sql_run(&s->db, "UPDATE exclusions SET passed_on = 0", "");
    t->found = json_pack("{so so so}", "downtimes", uptime_begin(s, t->date), "races",
                         s->server ? json_array() : races_unfinished(s), "invitations",
                         read_invitations(s, t->date));
}

const chore chore_begin = {begin, 0};

/* A site is also down while its database is, and any of its hosts may be the first to notice. */
static void beat(store *s, task *t) {
    json_t *downtimes = json_is_true(t->given) ? uptime_begin(s, t->date) : NULL;
    if (json_is_false(t->given))
        uptime_note_alive(s, t->date);
    t->found = json_pack("{so sI so*}", "due", plays_due(s, t->date), "orders",
                         (json_int_t)fact_get(s, "orders"), "downtimes", downtimes);
}

const chore chore_beat = {beat, 0};

static void end(store *s, task *t) {
    uptime_note_alive(s, t->date);
}

const chore chore_end = {end, 0};

const chore chore_take_games = {NULL, CHORE_NEEDS_GAMES};

/* Deleted accounts are excluded too. They have no name, and are no game either. */
static void list_exclusions(store *s, task *t) {
    t->found = json_object();
    for (sql_row *row = sql_run(&s->db,
                                "SELECT e.id, coalesce(a.name, '') FROM exclusions e"
                                " LEFT JOIN accounts a ON a.id = e.id WHERE e.lifted = 0",
                                "");
         row; row = sql_next(&s->db, row)) {
        parlor_record r = {0};
        parlor_error unused;
        if (*sql_text(row, 1)) {
            json_put(t->found, sql_text(row, 0), json_safe_string(sql_text(row, 1)));
            continue;
        }
        s->ledger->games(s->ledger, &(parlor_search){.id = sql_text(row, 0)}, take_record, &r,
                         &unused);
        if (*r.id)
            json_put(t->found, r.id, json_null());
    }
}

const chore chore_list_exclusions = {list_exclusions, 0};

static void void_game(store *s, task *t, buffer *said) {
    parlor_record r = {0};
    parlor_error error;
    text_lower(t->operand);
    if (s->ledger->games(s->ledger, &(parlor_search){.id = t->operand, .patience = PARLOR_IN_FULL},
                         take_record, &r, &error) < 0) {
        task_refuse(t, "unavailable", "%s", error.message);
    } else if (!r.hosted) {
        task_refuse(t, "no-game", "no hosted game has the id '%.40s'; parlor history lists them",
                    t->operand);
    } else {
        exclusions_set(s, r.id, true);
        plays_void(s, r.id);
        buffer_print(said, "Game %s counts for nobody.", r.id);
    }
}

/* Whoever has lost their keys may have lost them to someone. */
static void replace_keys(store *s, const task *t, const holder *h, buffer *said) {
    char key[SECRET_TEXT];
    keys_remove(s, h->id, KEY_DEVICE);
    keys_remove(s, h->id, KEY_RECOVERY);
    keys_note_revocation(s, h->id, t->date);
    keys_add_device(s, h->id, t->date, key);
    buffer_add(said, key);
}

static void obey(store *s, task *t) {
    const char *verb = json_text_at(t->given, "verb");
    bool bans = str_equal(verb, "ban");
    buffer said = {0};
    holder h;
    if (str_equal(verb, "void")) {
        void_game(s, t, &said);
    } else if (!names_require(s, t, t->operand, &h)) {
        return;
    } else if (str_equal(verb, "new-key")) {
        replace_keys(s, t, &h, &said);
    } else {
        bool was_banned = exclusions_have(s, h.id);
        exclusions_set(s, h.id, bans);
        buffer_print(&said,
                     bans         ? "%s is banned, and resigns the games that they are playing."
                     : was_banned ? "%s is no longer banned, and can sign in again."
                                  : "%s was not banned, so nothing has changed.",
                     h.name);
    }
    if (t->reply)
        return;
    fact_set(s, "orders", fact_get(s, "orders") + 1);
    task_answer(t, json_pack("{ss}", "event", "ok"), &said);
}

const chore chore_order = {obey, CHORE_MUST_LAST};
