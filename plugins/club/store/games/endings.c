#include "store/games/endings.h"

#include "kit/present/record_json.h"
#include "store/games/ratings.h"

#include <math.h>

enum { MOST_TOLD = 20 };

/* NULL if the ledger does not have its end. */
static json_t *describe(store *s, const char *account, const char *id, buffer *text) {
    parlor_record r = {0};
    parlor_error unused;
    s->ledger->games(s->ledger, &(parlor_search){.id = id}, take_record, &r, &unused);
    if (!*r.result)
        return NULL;
    int seat = str_equal(r.accounts[1], account);
    json_t *game = record_as_json(&r);
    json_put(game, "seat", json_integer(seat));
    buffer_print(text, "Your game of %s against %s is over: ", r.game, r.players[!seat]);
    record_add_outcome(text, &r, seat);
    double change;
    if (ratings_change(s, id, account, &change)) {
        json_put(game, "change", json_real(change));
        buffer_print(text, " (%+ld)", lround(change));
    }
    buffer_add(text, ".");
    return game;
}

static void tell_now(store *s, task *t) {
    buffer text = {0};
    json_t *game = describe(s, json_text_at(t->given, "account"), t->operand, &text);
    if (game)
        task_answer(t, json_pack("{ss so}", "event", "ended", "game", game), &text);
}

const chore chore_ending = {tell_now, CHORE_NEEDS_GAMES};

static void keep(store *s, task *t) {
    sql_run(&s->db, "INSERT INTO unheard VALUES (?, ?) ON CONFLICT DO NOTHING", "tt",
            json_text_at(t->given, "for"), t->operand);
}

const chore chore_keep_ending = {keep, CHORE_NEEDS_GAMES};

static void drop(store *s, task *t) {
    sql_run(&s->db, "DELETE FROM unheard WHERE account = ? AND id = ?", "tt",
            json_text_at(t->given, "for"), t->operand);
}

const chore chore_drop_ending = {drop, 0};

#define NEXT_UNHEARD "SELECT id FROM unheard WHERE account = ?1 ORDER BY id LIMIT ?2"

void endings_add_unheard(store *s, const char *account, json_t *line, buffer *text) {
    json_t *games = json_array();
    for (sql_row *row = sql_run(&s->db, NEXT_UNHEARD, "ti", account, (int64_t)MOST_TOLD); row;
         row = sql_next(&s->db, row)) {
        buffer sentence = {0};
        json_array_append_new(games, describe(s, account, sql_text(row, 0), &sentence));
        buffer_print(text, "%s%s", sentence.length ? "\n" : "", buffer_text(&sentence));
        buffer_free(&sentence);
    }
    if (json_array_size(games)) {
        json_put(line, "ended", json_incref(games));
        sql_run(&s->db, "DELETE FROM unheard WHERE account = ?1 AND id IN (" NEXT_UNHEARD ")", "ti",
                account, (int64_t)MOST_TOLD);
    }
    json_decref(games);
}
