/* One guest and the others: what a guest asks for holds up nobody else. */
#include "support/games.h"
#include "support/hosting.h"
#include "support/ledger.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

TEST(an_opponent_moves_while_a_review_goes_on_for_ever) {
    setenv("PARLOR_PLUGIN_PATH", PARLOR_TEST_PLUGINS, 1);
    process *server = SERVE("--player", "ponder");
    guest x, o;
    guests_pair(server, &x, &o);
    guests_play(&x, &o, "1 4 2 5 3");
    stream_say(x.io, "review");
    stream_say(o.io, "review");
    WAIT_UNTIL(file_exists("thinking"));
    guest other = guest_arrive(server, "eve");
    stream_say(other.io, "new tictactoe vs=easy side=o\nscores");
    assert_field(next_named(other.io, "move"), "seat", "0");
    next_named(other.io, "scores");
    ck_assert_int_eq(process_kill(server, SIGTERM).status, 0);
}

TEST(one_review_serves_all_who_ask_and_is_not_that_of_the_game_before) {
    process *server = SERVE(NULL);
    guest x, o, fans[5];
    guests_pair(server, &x, &o);
    guests_play(&x, &o, "1 4 2 5 3");
    stream_expect(x.io, "over");
    for (size_t i = 0; i < COUNT_OF(fans); i++) {
        fans[i] = guest_arrive(server, "fan");
        stream_say(fans[i].io, textf("watch %s\nreview", x.table));
    }
    stream_close(fans[0].io);
    json_t *first = stream_ask(x.io, "review", "review");
    for (size_t i = 1; i < COUNT_OF(fans); i++)
        ck_assert(json_equal(next_named(fans[i].io, "review"), first));
    stream_say(x.io, "new");
    stream_say(o.io, "new");
    next_named(x.io, "start");
    next_named(o.io, "start");
    guests_play(&o, &x, "1 4");
    stream_say(x.io, "resign\nreview");
    ck_assert_uint_eq(json_array_size(json_object_get(next_named(x.io, "review"), "moves")), 2);
}

TEST(a_review_that_leaves_out_early_moves_says_so) {
    process *server = SERVE("--max-commands", "1000000", "--player", "random", "--no-log");
    guest g = guest_arrive(server, "ada");
    guest_sit(&g, "new 2048 size=8");
    stream_say(g.io, textf("%sresign\nreview", circling(21000)));
    stream_until(g.io, "{\"event\":\"over\"");
    json_t *review = stream_expect(g.io, "review");
    int64_t skipped = json_number_at(review, "skipped");
    ck_assert_int_gt(skipped, 0);
    assert_contains(field(review, "notice"), textf("first %d moves are not graded", (int)skipped));
    ck_assert_int_eq(skipped + (int64_t)json_array_size(json_object_get(review, "moves")),
                     strtoll(history_column("moves"), NULL, 10));
}

TEST(the_list_is_never_out_of_date) {
    process *server = SERVE(NULL);
    guest a = guest_arrive(server, "a"), b = guest_arrive(server, "b"),
          fan = guest_arrive(server, "c");
    guest_sit(&a, "new 2048");
    guest_sit(&b, "new 2048");
    for (int i = 0; i < 4; i++) {
        const guest *g = i % 2 ? &a : &b;
        stream_say(g->io, textf("%sstate", circling(8)));
        const char *score = field(next_named(g->io, "state"), "score");
        stream_say(fan.io, textf("watch %s\nlist", g->table));
        json_t *top = json_array_get(json_object_get(next_named(fan.io, "tables"), "tables"), 0);
        assert_field(top, "table", g->table);
        assert_field(top, "score", score);
    }
    assert_field(stream_ask(a.io, "list 2", "tables"), "tables", "[]");
}

TEST(a_host_goes_on_and_stops_though_its_terminal_is_not_read) {
    int master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    ck_assert(master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0);
    process *server = process_start(
        ARGV("sh", "-c",
             textf("exec \"$0\" serve --frontend spectator --listen 0 --max-commands 1000000 2>%s",
                   ptsname(master)),
             PARLOR_PROGRAM));
    const char *announced = stream_until(stream_open(master, -1), "listening on ");
    const char *where = strstr(announced, "127.");
    stream *s = stream_connect(textf("%.*s", (int)strcspn(where, "\r\n"), where), 0);
    stream_say(s, textf("%sping", repeated("new 2048\nleave\n", 3000)));
    next_named(s, "pong");
    ck_assert_int_eq(process_kill(server, SIGTERM).status, 0);
}
