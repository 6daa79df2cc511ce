/* A site whose hosts stop, die, freeze and lose their database. */
#include "support/site.h"
#include "support/terminal.h"

#include <stdlib.h>

static const int ends[] = {SIGTERM, SIGKILL, SIGSTOP};

static void end_host(process *host, int signal_number) {
    if (signal_number == SIGSTOP)
        process_freeze(host);
    else
        ck_assert_int_eq(process_kill(host, signal_number).status,
                         signal_number == SIGTERM ? 0 : 128 + signal_number);
}

static int64_t clock_of(const json_t *event, size_t seat) {
    return json_integer_value(json_array_get(json_object_get(event, "clocks"), seat));
}

static void come_back(account *a, const process *host) {
    a->io = club_arrive(host);
    club_sit(a, textf("rejoin %s", a->token));
}

TEST_EACH(another_host_takes_every_kind_of_table, ends) {
    database_server *db = database_open(false);
    process *owner = site_host(db), *other = site_host(db);
    account x = {.io = club_arrive(owner)}, o = {.io = club_arrive(other)};
    account solo = {.io = club_arrive(owner)}, waiting = {.io = club_arrive(owner)};
    stream_ask(x.io, "name ada", "ok");
    club_meet(&x, &o, "clock=1+0");
    int64_t left = clock_of(club_play(&x, &o, "1 4 2"), 1);
    club_sit(&solo, "new 2048 size=8");
    const char *board = field(club_slide(solo.io, 130), "board");
    club_sit(&waiting, "new tictactoe vs=human side=o private=on");
    stream *watcher = club_arrive(other);
    stream_ask(watcher, textf("watch %s", x.table), "state");
    stream_ask(watcher, "list", "tables");

    double began = now_milliseconds();
    end_host(owner, ends[_i]);
    json_t *move = club_ask(o.io, "5", "move");
    if (ends[_i] == SIGSTOP) /* the gap is a whole lease at least, of which nothing is charged */
        ck_assert(left - clock_of(move, 1) < now_milliseconds() - began - 1500);
    assert_field(next_named(watcher, "move"), "seq", field(move, "seq"));
    come_back(&x, other);
    club_ask(x.io, "3", "over");
    assert_field(next_named(o.io, "over"), "winner", "0");
    ck_assert_str_eq(each(club_ask(watcher, "scores tictactoe", "scores"), "scores", "wins"),
                     "1 0");

    come_back(&solo, other);
    assert_field(stream_expect(solo.io, "state"), "board", board);
    assert_field(club_ask(solo.io, "undo", "undo"), "ply", "129");
    club_ask(solo.io, "resign", "over");
    json_t *review = club_ask(solo.io, "review", "review");
    ck_assert_uint_ge(json_array_size(json_object_get(review, "moves")), 129);
    come_back(&waiting, other);
    assert_field(club_ask(watcher, textf("join %s", waiting.table), "seat"), "seat", "0");
    assert_field(next_named(waiting.io, "start"), "terms.private", "true");

    ck_assert_uint_eq(site_fetch_logs(db), 2);
    ck_assert_int_eq(SHELL("\"$0\" verify " DATA_FOLDER "/hosted/*").status, 0);
}

TEST(a_frozen_owner_writes_nothing_when_it_wakes_and_its_guests_find_their_game) {
    database_server *db = database_open(false);
    process *owner = site_host(db), *other = site_host(db);
    account x = {.io = club_arrive(owner)}, o = {.io = club_arrive(other)};
    club_meet(&x, &o, "");
    club_play(&x, &o, "1 4");
    end_host(owner, SIGSTOP);
    stream_say(x.io, "9");
    account second = x;
    come_back(&second, other);
    club_ask(second.io, "2", "move");
    stream_close(second.io);

    ck_assert_int_eq(kill(owner->pid, SIGCONT), 0);
    const char *heard = stream_until(x.io, "\"resumed\"");
    assert_contains(heard, "\"paused\"");
    assert_lacks(heard, "\"move\":\"c3\"");
    assert_contains(heard, "\"move\":\"b1\"");
    club_ask(o.io, "5", "move");
    next_named(x.io, "move");
    club_ask(x.io, "3", "over");
    ck_assert_uint_eq(site_fetch_logs(db), 1);
    ck_assert_str_eq(column(hosted_logs(), "move"), "a1 a2 b1 b2 c1");
}

/* The lease is taken away here by hand, so the host has no cause to doubt it before it writes. */
TEST(the_database_itself_refuses_a_host_that_has_been_replaced) {
    database_server *db = database_open(false);
    process *host = site_host(db);
    account x = {.io = club_arrive(host)}, o = {.io = club_arrive(host)};
    club_meet(&x, &o, "");
    club_play(&x, &o, "1");
    outcome refused = process_run(
        "", ARGV("psql", "-X", db->url, "-c", "SET search_path = parlor; BEGIN; DELETE FROM hosts",
                 "-c", "SELECT store(1, '{game}', '{0}', '{line}', '{}', '{}', '[]', '{}', '[]')"));
    assert_contains(refused.err, "the other hosts have taken over");
    assert_field(club_ask(o.io, "4", "move"), "ply", "2");
}

TEST(a_move_is_not_shown_before_it_is_stored) {
    database_server *db = database_open(false);
    process *host = site_host(db), *other = site_host(db);
    account x = {.io = club_arrive(host)}, o = {.io = club_arrive(other)};
    club_meet(&x, &o, "");
    club_play(&x, &o, "1 4");
    process *lock = process_start(ARGV("psql", "-XqAt", db->url));
    stream_say(lock->io, "BEGIN; LOCK parlor.lines; SELECT 'locked';");
    stream_until(lock->io, "locked");
    stream_say(x.io, "2");
    WAIT_UNTIL(str_equal(database_ask(db, "SELECT count(*) FROM pg_locks WHERE NOT granted"), "1"));
    assert_field(stream_ask(club_arrive(host), textf("watch %s", x.table), "state"), "ply", "2");
    ck_assert(!stream_has(x.io, "\"move\"", 0) && !stream_has(o.io, "\"move\"", 0));

    /* It is stored after its host has died, so nobody has seen it; the next owner shows it. */
    process_freeze(host);
    process_finish(lock);
    WAIT_UNTIL(str_equal(database_ask(db, "SELECT count(*) FROM lines"), "4"));
    process_kill(host, SIGKILL);
    assert_field(next_named(o.io, "move"), "move", "b1");
    assert_field(club_ask(o.io, "5", "move"), "ply", "4");
}

static const int outages[] = {SIGINT, SIGQUIT, SIGSTOP};

TEST_EACH(without_the_database_play_is_paused_and_then_goes_on, outages) {
    database_server *db = database_open(false);
    const char *url;
    process *detour = database_detour(db, &url);
    process *one = SITE_HOST(url, NULL), *two = SITE_HOST(url, NULL);
    account x = club_register(one, "Ada"), o = club_register(two, "Bob");
    club_meet(&x, &o, "clock=1+0 rated=on");
    club_play(&x, &o, "1 4");
    ck_assert_str_eq(site_health(one), "200 ok");

    if (outages[_i] == SIGSTOP)
        process_freeze(detour);
    else
        database_stop(db, outages[_i]);
    next_named(x.io, "paused");
    next_named(o.io, "paused");
    ck_assert_str_eq(site_health(one), "503 database");
    ck_assert_str_eq(site_health(two), "503 database");
    for (int i = 0; i < 100; i++)
        ck_assert_str_eq(club_refusal(x.io, "2"), "unavailable");
    assert_field(club_ask(o.io, "state", "state"), "ply", "2");
    stream *newcomer = club_arrive(two);
    const char *refused[] = {"new 2048", textf("watch %s", x.table), "register Cy", "scores"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        ck_assert_str_eq(refusal_of(newcomer, refused[i]), "unavailable");

    if (outages[_i] == SIGSTOP)
        ck_assert_int_eq(kill(detour->pid, SIGCONT), 0);
    else
        database_start(db);
    next_named(x.io, "resumed");
    next_named(o.io, "resumed");
    club_play(&x, &o, "2 5 3");
    assert_field(event_at(stream_until(o.io, "\"change\""), -1), "game", "tictactoe");
    assert_field(club_ask(o.io, "account", "account"), "name", "Bob");
    WAIT_UNTIL(str_equal(site_health(one), "200 ok") && str_equal(site_health(two), "200 ok"));
    ck_assert_int_eq(process_kill(one, SIGTERM).status, 0);
}

TEST(a_terminal_shows_the_pause_for_as_long_as_it_lasts) {
    database_server *db = database_open(false);
    process *host = site_host(db);
    account x = club_register(host, "Ada"), o = club_register(host, "Bob");
    club_meet(&x, &o, "clock=5+0");
    club_play(&x, &o, "1 4");
    terminal *fan = PLAY("watch", process_address(host), x.table);
    await_text(fan, "Bob");
    database_stop(db, SIGINT);
    await_text(fan, "Play is paused");
    database_start(db);
    WAIT_UNTIL(!strstr(terminal_text(fan), "Play is paused"));
}

TEST(a_host_that_is_cut_off_loses_its_tables_and_still_stops) {
    database_server *db = database_open(false);
    const char *url;
    process *detour = database_detour(db, &url);
    process *owner = SITE_HOST(url, NULL), *other = site_host(db);
    account x = {.io = club_arrive(owner)}, o = {.io = club_arrive(other)};
    club_meet(&x, &o, "");
    club_play(&x, &o, "1 4");
    process_freeze(detour);
    ck_assert_str_eq(club_refusal(x.io, "9"), "unavailable");
    come_back(&x, other);
    club_play(&x, &o, "2 5 3");
    ck_assert_int_eq(process_kill(owner, SIGTERM).status, 0);
}

TEST(a_race_outlives_its_host_before_and_after_it_has_begun) {
    database_server *db = database_open(false);
    process *first = site_host(db), *second = site_host(db);
    guest ada = guest_arrive(first, "ada"), bob = guest_arrive(second, "bob");
    const char *code = field(stream_ask(ada.io, "race 2048", "race"), "race");
    stream_ask(bob.io, textf("join %s", code), "race");
    process *third = site_host(db);
    process_kill(first, SIGKILL);
    assert_field(event_at(stream_until(bob.io, "\"you\""), -1), "state", "open");
    ada = guest_arrive(third, "ada");
    stream_ask(ada.io, textf("join %s", code), "race");
    stream_say(ada.io, "go");
    const char *tokens[] = {field(next_named(ada.io, "seat"), "token"),
                            field(next_named(bob.io, "seat"), "token")};
    const char *score = field(club_slide(bob.io, 20), "score");
    club_ask(bob.io, "resign", "over");

    process *last = site_host(db);
    process_kill(second, SIGKILL);
    process_kill(third, SIGKILL);
    ada = guest_arrive(last, "ada");
    club_ask(ada.io, textf("rejoin %s", tokens[0]), "seat");
    club_ask(ada.io, "resign", "over");
    json_t *final = event_at(stream_until(ada.io, "\"final\":true"), -1);
    ck_assert_str_eq(each(final, "racers", "score"), textf("%s 0", score));
}

TEST(join_finds_its_seat_again_through_an_upgrade_and_an_outage) {
    database_server *db = database_open(false);
    const char *address = free_address();
    process *host =
        START("serve", "--database", db->url, "--frontend", "spectator", "--listen", address);
    process_address(host);
    process *player = START("join", address, "tictactoe", "--vs", "human", "--name", "ada");
    const char *table = field(next_named(player->io, "seat"), "table");
    process *other = site_host(db);
    account o = {.io = club_arrive(other)};
    club_sit(&o, textf("join %s", table));
    next_named(player->io, "start");
    club_ask(player->io, "1", "move");

    ck_assert_int_eq(process_kill(host, SIGTERM).status, 0);
    const char *url;
    process *detour = database_detour(db, &url);
    process_freeze(player);
    host = START("serve", "--database", url, "--listen", address, "--http", "0");
    process_address(host);
    process_kill(detour, SIGKILL);
    WAIT_UNTIL(str_equal(site_health(host), "503 database"));
    ck_assert_int_eq(kill(player->pid, SIGCONT), 0);
    process_announced(player, "cannot reach its database");
    process_kill(host, SIGKILL);
    START("serve", "--database", db->url, "--frontend", "spectator", "--listen", address);
    next_named(player->io, "seat");
    stream_until(o.io, "\"move\":\"a1\"");
    club_ask(o.io, "4", "move");
    assert_field(next_named(player->io, "move"), "move", "a2");
}
