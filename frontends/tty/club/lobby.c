/* The first page: the user's games, the races and the tables. */
#include "club/pages.h"

#include "club/wording.h"

#include <inttypes.h>

enum { OWN_GAMES_MS = 3000 };

static void add_game_label(const club *c, const json_t *game, buffer *label) {
    const json_t *players = json_object_get(game, "players");
    buffer_add(label, club_game_title(&c->replies, json_text_at(game, "game")));
    if (json_array_size(players) > 1) {
        size_t other = json_number_at(game, "seat") == 0;
        const char *name = json_string_value(json_array_get(players, other));
        buffer_add(label, name ? " against " : " with a free seat");
        name_add_marked(label, name ? name : "", mark_in_game(game, other));
    }
    wording_add_terms_of(label, game);
}

static void add_own_game(club *c, sheet *s, const json_t *game) {
    bool for_two = json_array_size(json_object_get(game, "players")) > 1;
    bool is_turn = for_two && json_flag_at(game, "your_turn");
    buffer label = {0}, value = {0};
    add_game_label(c, game, &label);
    if (json_flag_at(game, "waiting"))
        buffer_print(&value, "waiting, code %.16s", json_text_at(game, "table"));
    else if (for_two)
        buffer_add(&value, is_turn ? "your turn" : "their turn");
    else
        buffer_print(&value, "%" PRId64 " points", json_number_at(game, "score"));
    int64_t due = json_number_at(game, "due");
    if (due > 0)
        buffer_print(&value, ", %s left",
                     ticker_roughly(&c->ticker, due - unix_milliseconds()).text);
    deed *d = sheet_add_command(s, buffer_text(&label), buffer_text(&value), "join %s",
                                json_text_at(game, "table"));
    d->verb = "play";
    sheet_last(s)->stressed = is_turn;
    buffer_free(&label);
    buffer_free(&value);
}

static void add_own_games(club *c, sheet *s) {
    const json_t *games = json_object_get(c->replies.said[SAID_ACCOUNT], "games");
    if (json_array_size(games))
        sheet_add_heading(s, "Your games");
    for (size_t i = 0; i < json_array_size(games); i++)
        add_own_game(c, s, json_array_get(games, i));
}

static void add_ended_games(const club *c, sheet *s) {
    if (json_array_size(c->replies.ended))
        sheet_add_heading(s, "Ended while you were away");
    for (size_t i = 0; i < json_array_size(c->replies.ended); i++)
        profile_page_add_game(c, s, json_array_get(c->replies.ended, i));
}

static bool is_own_table(const club *c, const char *code) {
    const json_t *games = json_object_get(c->replies.said[SAID_ACCOUNT], "games");
    for (size_t i = 0; i < json_array_size(games); i++)
        if (str_equal(json_text_at(json_array_get(games, i), "table"), code))
            return true;
    return false;
}

static void add_tables(const club *c, sheet *s, int code_width) {
    const json_t *tables = json_object_get(c->replies.said[SAID_TABLES], "tables");
    sheet_add_heading(s, "Tables");
    int before = s->rows.count;
    for (size_t i = 0; i < json_array_size(tables); i++) {
        json_t *entry = json_array_get(tables, i);
        const char *code = json_text_at(entry, "table");
        if (is_own_table(c, code))
            continue;
        bool waiting = str_equal(json_text_at(entry, "status"), "waiting");
        const char *verb = waiting ? "join" : "watch";
        buffer label = {0};
        lobby_page_add_label(&label, entry, code_width);
        deed *d = sheet_add_command(s, buffer_text(&label), verb, "%s %s", verb, code);
        d->verb = verb;
        PRINT(d->watched, "%s", waiting ? code : "");
        buffer_free(&label);
    }
    if (s->rows.count == before)
        sheet_add_note(s, "No tables yet; page 2 opens one.");
}

static void build(club *c, sheet *s) {
    const char *account = club_account(&c->replies);
    if (*account)
        buffer_print(&s->intro, "Hello, %s!", account);
    else
        buffer_print(&s->intro, "Hello, %s! You are a guest; page 7 %s.", c->facts.user,
                     json_array_size(club_kept_names(&c->replies)) ? "signs you in"
                                                                   : "claims a name");
    buffer pairing = {0};
    play_page_add_pairing(c, &pairing);
    if (pairing.length) {
        buffer_add(&s->intro, "\nPress f to find an opponent: ");
        play_page_describe(c, buffer_text(&pairing), &s->intro);
        buffer_add(&s->intro, ".");
        s->keys = "f find an opponent";
    }
    buffer_free(&pairing);
    add_own_games(c, s);
    add_ended_games(c, s);
    int code_width = MAX(
        lobby_page_code_width(json_object_get(c->replies.said[SAID_RACES], "races"), "race"),
        lobby_page_code_width(json_object_get(c->replies.said[SAID_TABLES], "tables"), "table"));
    races_page_add_rows(c, s, code_width);
    add_tables(c, s, code_width);
}

/* The link itself keeps the tables fresh while the user is at none. Nobody tells of a move that
 * they make on another device. */
static void poll(club *c) {
    if (*club_account(&c->replies) &&
        c->ticker.now - c->replies.heard[SAID_ACCOUNT] >= OWN_GAMES_MS)
        club_ask(c, "account");
    club_ask(c, "races");
    if (c->facts.table->game || c->seat >= 0)
        club_ask(c, "list");
}

static void ask(club *c) {
    club_ask(c, "account");
    club_ask(c, "races");
    club_ask(c, "list");
}

const club_page lobby_club_page = {
    .tab = "Lobby", .build = build, .ask = ask, .poll = poll, .press = play_page_press};
