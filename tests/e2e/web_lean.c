/* The messages that the page asks for, and what a crowd of tabs is told. */
#include "support/games.h"
#include "support/hosting.h"
#include "support/web.h"

static json_t *at(const json_t *message, const char *name, size_t index) {
    return json_array_get(json_object_get(message, name), index);
}

static void assert_same_board(const json_t *lean, const json_t *full) {
    static const char *const styles[] = {"empty", "tile", "piece"};
    size_t count = json_array_size(json_object_get(full, "cells"));
    ck_assert_uint_gt(count, 0);
    ck_assert_uint_eq(json_array_size(json_object_get(lean, "cells")), count);
    for (size_t i = 0; i < count; i++) {
        json_t *cell = at(full, "cells", i);
        const char *label;
        int look, shade;
        json_t *face = at(lean, "faces", (size_t)json_integer_value(at(lean, "cells", i)));
        ck_assert_int_eq(json_unpack(face, "[sii]", &label, &look, &shade), 0);
        assert_field(cell, "label", label);
        assert_field(cell, "style", styles[look & 3]);
        ck_assert_int_eq(json_number_at(cell, "shade"), shade);
        ck_assert(!(look & 4) == !json_object_get(cell, "winning"));
        ck_assert(!(look & 8) == !json_object_get(cell, "move"));
    }
    ck_assert_str_eq(json_text_at(lean, "status"), json_text_at(full, "status"));
    ck_assert_str_eq(json_text_at(lean, "banner"), json_text_at(full, "banner"));
}

static const struct {
    const char *opening;
    const char *moves[5];
} games[] = {{"new 2048 seed=1", {"down", "left", "up", "right", "down"}},
             {"new tictactoe vs=human", {"1", "4", "2", "5", "3"}}};

TEST_EACH(a_lean_move_shows_and_says_what_a_full_one_does, games) {
    const char *site = web_site(START("--http", "0"));
    stream *lean = tab_connect(site, "/ws?lean"), *full = tab_connect(site, "/ws");
    json_t *start = tab_ask(lean, games[_i].opening, "start");
    assert_field(start, "view.rules", field(tab_await(full, "start"), "view.rules"));
    for (size_t ply = 1; ply <= COUNT_OF(games[_i].moves); ply++) {
        json_t *brief = tab_ask(lean, games[_i].moves[ply - 1], "move");
        json_t *whole = tab_await(full, "move");
        assert_same_board(json_object_get(brief, "view"), json_object_get(whole, "view"));
        assert_field(brief, "ply", textf("%zu", ply));
        for (const char *const *name = ARGV("say", "points", "turn", "seq"); *name; name++)
            assert_field(brief, *name, field(whole, *name));
        size_t effects = json_array_size(json_object_get(whole, "effects"));
        ck_assert_uint_eq(json_array_size(json_object_get(brief, "effects")), 3 * effects);
        for (size_t i = 0; i < effects; i++)
            ck_assert_int_eq(json_integer_value(at(brief, "effects", 3 * i + 2)),
                             json_number_at(at(whole, "effects", i), "to"));
    }
}

TEST(a_lean_tab_is_told_only_what_has_changed) {
    const char *site = web_site(START("--http", "0", "--board", "2,2,0,0" EMPTY_ROWS));
    stream *watcher = tab_connect(site, "/ws?lean&watch");
    assert_field(tab_ask(watcher, "left", "error"), "code", "read-only");
    tab_say(tab_connect(site, "/ws?lean"), "left");
    tab_await(watcher, "move");
    json_t *changes = tab_await(watcher, "table");
    assert_contains(field(changes, "counters"), "\"value\":4");
    ck_assert_ptr_null(json_object_get(changes, "seats"));
}

TEST(the_hosts_questions_come_once_there_is_something_to_lose) {
    stream *tab =
        tab_connect(web_site(START("serve", "--frontend", "web", "--http", "0")), "/ws?lean");
    tab_ask(tab, "new 2048 size=8 seed=1", "start");
    tab_ask(tab, "left", "move");
    json_t *questions = json_object_get(tab_await(tab, "table"), "questions");
    for (const char *const *command = ARGV("new", "new GAME", "resign"); *command; command++)
        assert_contains(json_text_at(questions, *command), "?");
    tab_ask(tab, "resign", "over");
    assert_field(tab_await(tab, "table"), "questions", "{}");
}

TEST(a_name_given_in_one_tab_reaches_the_others) {
    const char *site = web_site(START("--http", "0", "--board", "2,2,0,0" EMPTY_ROWS));
    stream *first = tab_connect(site, "/ws"), *second = tab_connect(site, "/ws?lean");
    tab_ask(first, "left", "move");
    tab_ask(first, "name eve", "ok");
    while (!str_equal(json_text_at(tab_await(second, "table"), "name"), "eve"))
        continue;
}

static const char *const paths[] = {"/ws?watch", "/ws?lean&watch"};

/* The first watcher would hear of each of the others. Each count that it does hear must have
 * waited its time, which holds however slow the machine is. */
TEST_EACH(arrivals_are_counted_together, paths) {
    enum { CROWD = 150, MS_PER_WATCHER = 10 };
    const char *site = web_site(START("--http", "0"));
    double began = now_milliseconds();
    stream *first = tab_connect(site, paths[_i]);
    for (int i = 1; i < CROWD; i++)
        tab_connect(site, paths[_i]);
    int64_t waited = 0;
    for (int64_t count = 0; count != CROWD;) {
        waited += count * MS_PER_WATCHER;
        count = json_number_at(tab_await(first, "table"), "watchers");
    }
    ck_assert_double_ge(now_milliseconds() - began + MS_PER_WATCHER, (double)waited);
}

TEST(a_large_reply_arrives_whole_and_apart_from_a_pong) {
    process *p = START("--frontend", "stdio,web", "--http", "0", "--size", "8", "--seed", "1");
    stream_expect(p->io, "start");
    make_moves(p, 1500);
    stream *tab = tab_connect(web_site(p), "/ws?lean");
    WAIT_UNTIL(count_of(file_read(only_log()), "\n") == 1501);
    tab_ask(tab, textf("replay %s", strrchr(only_log(), '/') + 1), "ok");
    while (!json_is_true(
        json_object_get(json_object_get(tab_await(tab, "table"), "timeline"), "complete")))
        continue;
    tab_say(tab, "review");
    tab_send_ping(tab);
    ck_assert_uint_eq(json_array_size(json_object_get(tab_await(tab, "review"), "moves")), 1500);
    tab_ask(tab, "ping", "pong");
}
