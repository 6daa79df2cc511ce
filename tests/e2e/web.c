/* The page's socket. */
#include "support/web.h"

#include "support/games.h"
#include "support/terminal.h"

#define PAIR "2,2,0,0" EMPTY_ROWS

TEST(a_move_reaches_every_tab_with_its_view) {
    process *p = START("--http", "0", "--board", PAIR);
    stream *first = tab_connect(web_site(p), "/ws");
    stream *second = tab_connect(web_site(p), "/ws");
    json_t *move = tab_ask(first, "left", "move");
    assert_field(move, "points", "4");
    assert_field(move, "view.status", "Playing Game");
    assert_contains(field(move, "effects"), "merge");
    assert_contains(field(move, "say"), "Made 4");
    ck_assert(json_equal(move, tab_await(second, "move")));
    assert_contains(field(tab_await(second, "table"), "counters"), "\"value\":4");
    tab_ask(first, "quit", "bye");
    tab_ask(second, "undo", "undo");
    ck_assert_int_eq(process_kill(p, SIGTERM).status, 0);
    tab_await(second, "bye");
}

TEST(a_watch_link_cannot_move) {
    stream *tab = tab_connect(web_site(START("--http", "0", "--board", PAIR)), "/ws?watch");
    const char *commands[] = {"left", "new", "undo", "name eve", "history"};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        assert_field(tab_ask(tab, commands[i], "error"), "code", "read-only");
    assert_field(tab_ask(tab, "upload a.jsonl", "error"), "code", "not-allowed");
    assert_field(tab_ask(tab, "state", "state"), "ply", "0");
}

TEST(terminal_and_browser_share_one_game) {
    terminal *t = PLAY("--frontend", "tty,web", "--http", "0", "--board", "64,64,0,0" EMPTY_ROWS);
    await_text(t, "web: http://");
    stream *tab = tab_connect(between(terminal_text(t), "web: http://", "/"), "/ws");
    tab_say(tab, "left");
    await_text(t, "128");
    tab_await(tab, "move");
    terminal_type(t, ARROW_DOWN);
    assert_field(tab_await(tab, "move"), "move", "down");
    terminal_quit(t);
}

TEST(an_upload_is_replayed_unless_it_is_too_large) {
    const char *log = record_sample();
    process *p = START("--http", "0", "--max-upload", textf("%zu", strlen(log)));
    stream *tab = tab_connect(web_site(p), "/ws");
    tab_upload(tab, "big.jsonl", textf("%s\n", log));
    assert_field(tab_await(tab, "error"), "code", "limit");
    tab_upload(tab, "game.jsonl", log);
    while (!strstr(field(tab_await(tab, "table"), "may"), "seek"))
        continue; /* the game's best score may arrive first */

    ck_assert_int_eq(process_kill(p, SIGTERM).status, 0);
}

TEST(a_long_message_is_refused) {
    stream *tab = tab_connect(web_site(START("--http", "0")), "/ws");
    assert_field(tab_ask(tab, repeated("x", 4096), "error"), "code", "unknown-command");
    assert_field(tab_ask(tab, repeated("x", 4097), "error"), "code", "limit");
}

TEST(a_burst_of_commands_is_answered_in_full) {
    stream *tab = tab_connect(web_site(START("--http", "0")), "/ws");
    for (int i = 0; i < 500; i++)
        tab_say(tab, textf("state%s", repeated(" ", 20)));
    for (int i = 0; i < 500; i++)
        assert_field(tab_await(tab, "state"), "seq", "1");
}

TEST(a_stalled_tab_skips_and_then_gets_the_position) {
    process *p =
        START("--frontend", "stdio,web", "--http", "0", "--size", "8", "--seed", "1", "--no-log");
    stream *tab = tab_connect(web_site(p), "/ws?watch");
    stream_expect(p->io, "start");
    json_t *last = make_moves(p, 600);
    ck_assert_int_gt(json_number_at(stream_ask(p->io, "stats", "stats"), "skipped"), 0);
    assert_field(tab_await(tab, "state"), "seq", field(last, "seq"));
    last = make_moves(p, 1);
    assert_field(tab_await(tab, "move"), "seq", field(last, "seq"));
    ck_assert_int_eq(process_finish(p).status, 0);
}

TEST(the_lobby_shows_waiting_and_live_tables) {
    process *p = START("serve", "--frontend", "web", "--http", "0");
    stream *ada = tab_connect(web_site(p), "/ws");
    stream *bob = tab_connect(web_site(p), "/ws");
    assert_field(tab_ask(ada, "name ada", "table"), "name", "ada");
    tab_await(ada, "ok");
    const char *code = field(tab_ask(ada, "new tictactoe vs=human", "seat"), "table");
    json_t *entry = json_array_get(json_object_get(tab_ask(bob, "lobby", "lobby"), "tables"), 0);
    assert_field(entry, "waiting", "true");
    assert_field(entry, "title", "Tic-tac-toe");
    tab_ask(bob, textf("join %s", code), "start");
    entry = json_array_get(json_object_get(tab_ask(bob, "lobby", "lobby"), "tables"), 0);
    assert_field(entry, "view.rows", "3");
    ck_assert_int_eq(process_kill(p, SIGTERM).status, 0);
}

TEST(a_guests_reviews_are_made_one_at_a_time) {
    stream *tab = tab_connect(web_site(START("serve", "--frontend", "web", "--http", "0")), "/ws");
    for (const char *const *line = ARGV("new 2048", "resign", "review", "review", "ping"); *line;
         line++)
        tab_say(tab, *line);
    tab_await(tab, "review");
    tab_await(tab, "review");
    tab_await(tab, "pong");
}
