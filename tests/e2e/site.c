/* Guests on different hosts of one site, with nothing going wrong. */
#include "support/site.h"
#include "support/web.h"

typedef struct pair_of_hosts {
    database_server *db;
    process *one, *two;
} pair_of_hosts;

static pair_of_hosts open_site(void) {
    database_server *db = database_open(false);
    return (pair_of_hosts){db, site_host(db), site_host(db)};
}

TEST(a_guest_lists_joins_and_plays_at_another_hosts_table) {
    pair_of_hosts s = open_site();
    guest x = guest_arrive(s.one, "ada"), o = guest_arrive(s.two, "Zoë 50%");
    guest_sit(&x, "new tictactoe vs=human");
    json_t *listed = stream_ask(o.io, "list", "tables");
    ck_assert_str_eq(each(listed, "tables", "table"), x.table);
    ck_assert_str_eq(each(listed, "tables", "status"), "waiting");
    assert_field(guest_sit(&o, textf("join %s", x.table)), "seat", "1");
    const char *start = field(next_named(x.io, "start"), "players");
    ck_assert_str_eq(start, "[\"ada\",\"Zoë 50%\"]");
    assert_field(stream_expect(o.io, "start"), "players", start);

    ck_assert_str_eq(refusal_of(o.io, "5"), "not-your-turn");
    guests_play(&x, &o, "1 4 2 5 3");
    ck_assert(json_equal(stream_expect(x.io, "over"), stream_expect(o.io, "over")));
    ck_assert_str_eq(each(stream_ask(o.io, "scores", "scores"), "scores", "wins"), "1 0");
    stream_ask(o.io, "review", "review");

    stream_say(x.io, "new");
    assert_field(club_ask(o.io, "new", "seat"), "seat", "0");
    assert_field(club_ask(o.io, "5", "move"), "seat", "0");
}

TEST(a_join_that_is_refused_elsewhere_costs_nobody_their_seat) {
    pair_of_hosts s = open_site();
    guest x, o, solo = guest_arrive(s.two, "cy");
    guests_pair(s.one, &x, &o);
    guest_sit(&solo, "new 2048");
    stream_expect(solo.io, "start");
    ck_assert_str_eq(refusal_of(solo.io, textf("join %s", x.table)), "table-full");
    ck_assert_str_eq(refusal_of(solo.io, "join BCDFGHJ"), "no-such-table");
    ck_assert_str_eq(refusal_of(solo.io, "rejoin 0123"), "bad-token");
    ck_assert_str_eq(refusal_of(solo.io, "watch \xff\xfe"), "no-such-table");
    assert_field(club_slide(solo.io, 1), "table", solo.table);

    assert_field(stream_ask(solo.io, textf("watch %s", x.table), "ok"), "left", solo.table);
    assert_field(next_named(solo.io, "state"), "table", x.table);
    ck_assert_str_eq(refusal_of(solo.io, "5"), "read-only");
    guest_sit(&solo, textf("rejoin %s", solo.token));
    assert_field(stream_expect(solo.io, "state"), "ply", "1");
}

TEST(a_host_is_sent_a_table_once_however_many_watch_there) {
    pair_of_hosts s = open_site();
    guest x, o;
    guests_pair(s.one, &x, &o);
    stream *watchers[5];
    for (size_t i = 0; i < COUNT_OF(watchers); i++)
        stream_ask(watchers[i] = club_arrive(s.two), textf("watch %s", x.table), "state");
    ck_assert_str_eq(each(stream_ask(watchers[0], "list", "tables"), "tables", "watchers"), "5");

    process *spy = process_start(ARGV("psql", "-XqAt", s.db->url));
    stream_say(spy->io, "LISTEN parlor_2; SELECT 'listening';");
    stream_until(spy->io, "listening");
    json_t *move = stream_ask(x.io, "5", "move");
    for (size_t i = 0; i < COUNT_OF(watchers); i++)
        ck_assert(json_equal(stream_expect(watchers[i], "move"), move));
    stream_say(spy->io, "SELECT 1;");
    ck_assert_uint_eq(count_of(process_finish(spy).out, "\"event\":\"move\""), 1);
}

TEST(a_seat_is_taken_back_from_any_host_with_its_undo_and_its_best_score) {
    pair_of_hosts s = open_site();
    guest g = guest_arrive(s.one, "ada"), again = {.io = club_arrive(s.two)};
    guest_sit(&g, "new 2048");
    const char *score = field(club_slide(g.io, 12), "score");
    guest_sit(&again, textf("rejoin %s", g.token));
    assert_field(next_named(g.io, "closed"), "left", g.table);
    assert_field(club_ask(again.io, "best", "best"), "best", score);
    assert_field(club_ask(again.io, "undo", "undo"), "ply", "11");
    club_ask(again.io, "hint", "hint");
    const char *id = field(club_ask(again.io, "resign", "over"), "id");

    stream_say(again.io, textf("replay %s", id));
    stream_until(again.io, "Replaying");
    stream_say(again.io, "seek end");
    stream_until(again.io, "\"result\":\"abandoned\"");
    const char *log = web_get(web_site(s.two), textf("/game/%s.jsonl", id), "");
    file_write("game.jsonl", strstr(log, "\r\n\r\n") + 4);
    ck_assert_int_eq(RUN("", "verify", "game.jsonl").status, 0);
}

TEST(accounts_ratings_and_the_daily_game_are_shared) {
    pair_of_hosts s = open_site();
    account ada = club_register(s.one, "Ada"), bob = club_register(s.two, "Bob");
    ck_assert_str_eq(club_refusal(club_arrive(s.two), "register ADA"), "name-taken");
    club_win(&ada, &bob);
    assert_contains(field(club_ask(ada.io, "player Bob", "player"), "message"), "tictactoe: 1338?");
    assert_field(club_ask(bob.io, "player Ada", "player"), "ratings.tictactoe.games", "1");

    club_sit(&ada, "new 2048 daily=on");
    club_sit(&bob, "new 2048 daily=on");
    assert_field(next_named(ada.io, "start"), "board", field(next_named(bob.io, "start"), "board"));
    club_slide(ada.io, 1);
    ck_assert_str_eq(each(club_return(s.two, &ada), "games", "table"), ada.table);
    ck_assert_str_eq(club_refusal(ada.io, "new 2048 daily=on"), "not-allowed");
    club_sit(&ada, textf("join %s", ada.table));
    assert_field(stream_expect(ada.io, "state"), "ply", "1");
}

TEST(an_account_hears_of_its_slow_games_at_any_host) {
    pair_of_hosts s = open_site();
    account ada = club_register(s.one, "Ada"), bob = club_register(s.one, "Bob"), phone = ada;
    club_sit(&ada, "new tictactoe vs=human days=3");
    stream_ask(club_arrive(s.two), "list", "tables");
    ck_assert_str_eq(each(club_return(s.two, &phone), "games", "waiting"), "true");
    club_sit(&bob, textf("join %s", ada.table));
    assert_field(next_named(phone.io, "turn"), "table", ada.table);
    club_play(&ada, &bob, "1 2");
    club_ask(ada.io, "away", "ok");
    stream_close(ada.io);
    club_ask(bob.io, "resign", "over");
    assert_field(next_named(phone.io, "ended"), "game.winner", "0");
}

TEST(a_ban_and_a_revoked_key_reach_every_host) {
    pair_of_hosts s = open_site();
    account ada = club_register(s.one, "Ada"), bob = club_register(s.two, "Bob");
    account phone = {.key = field(club_ask(ada.io, "link", "link"), "code")};
    club_return(s.two, &phone);
    club_ask(ada.io, "revoke 2", "devices");
    assert_field(next_named(phone.io, "account"), "cause", "revoked");

    club_meet(&ada, &bob, "rated=on");
    club_play(&ada, &bob, "1 2");
    assert_clean(RUN("", "admin", "ban", "Bob", "--database", s.db->url));
    assert_field(next_named(bob.io, "account"), "cause", "banned");
    assert_field(next_named(ada.io, "over"), "winner", "0");
    ck_assert_str_eq(club_refusal(club_arrive(s.one), textf("login %s", bob.key)), "not-allowed");
}

TEST(seekers_at_different_hosts_are_paired) {
    pair_of_hosts s = open_site();
    guest ada = guest_arrive(s.one, "ada"), bob = guest_arrive(s.two, "bob");
    guest other = guest_arrive(s.two, "cy");
    stream_ask(other.io, "pair tictactoe clock=1+0", "ok");
    stream_ask(ada.io, "pair tictactoe", "ok");
    stream_ask(bob.io, "pair tictactoe", "ok");
    assert_field(stream_expect(ada.io, "seat"), "table",
                 field(stream_expect(bob.io, "seat"), "table"));
    ck_assert(json_equal(stream_expect(ada.io, "start"), stream_expect(bob.io, "start")));
    assert_field(stream_ask(other.io, "leave", "ok"), "withdrawn", "true");
}

TEST(a_race_is_listed_run_and_watched_across_hosts) {
    pair_of_hosts s = open_site();
    guest ada = guest_arrive(s.one, "ada"), bob = guest_arrive(s.two, "bob");
    stream *watcher = club_arrive(s.two);
    const char *code = field(stream_ask(ada.io, "race 2048", "race"), "race");
    ck_assert_str_eq(each(stream_ask(bob.io, "races", "races"), "races", "race"), code);
    assert_field(stream_ask(bob.io, textf("join %s", code), "race"), "you", "2");
    stream_ask(watcher, textf("watch %s", code), "race");
    stream_say(ada.io, "go");
    assert_field(next_named(ada.io, "start"), "board", field(next_named(bob.io, "start"), "board"));
    club_slide(bob.io, 20);
    club_ask(bob.io, "resign", "over");
    club_ask(ada.io, "resign", "over");
    json_t *final = event_at(stream_until(watcher, "\"final\":true"), -1);
    ck_assert_str_eq(each(final, "racers", "name"), "bob ada");
    assert_field(club_ask(club_arrive(s.two), textf("standings %s", code), "standings"), "final",
                 "true");
}

TEST(the_page_sees_another_hosts_table_as_a_hosted_one) {
    pair_of_hosts s = open_site();
    guest x = guest_arrive(s.one, "ada");
    guest_sit(&x, "new tictactoe vs=human clock=1+0");
    stream *tab = tab_connect(web_site(s.two), "/ws");
    tab_ask(tab, textf("join %s", x.table), "start");
    club_ask(x.io, "5", "move");
    tab_await(tab, "move");
    json_t *summary = tab_ask(tab, "name bob", "table");
    assert_field(summary, "seat", "1");
    assert_field(summary, "timeline", "null");
    assert_contains(field(summary, "may"), "resign");
    ck_assert_str_eq(each(summary, "seats", "presence"), "present present");
}

/* A reply that is longer than one notification, with bytes that a notification cannot hold. */
typedef struct browser {
    json_t *cookies;
    const char *page;
} browser;

/* Without `fields` it is a GET. */
static const char *request(browser *b, const process *host, const char *fields) {
    const char *sent = "", *name, *site = web_site(host);
    json_t *value;
    json_object_foreach (b->cookies, name, value)
        sent = textf("%s; %s=%s", sent, name, json_string_value(value));
    const char *header = *sent ? textf("Cookie: %s\r\n", sent + 2) : "";
    b->page = fields ? web_post(site, header,
                                textf("token=%s&%s",
                                      between(b->page, "name=\"token\" value=\"", "\""), fields))
                     : web_get(site, "/basic", header);
    for (const char *at = b->page; (at = strstr(at, "Set-Cookie: ")); at++)
        json_object_set_new(b->cookies, between(at, "Set-Cookie: ", "="),
                            json_string(between(at, "=", ";")));
    return b->page;
}

TEST(forms_follow_a_guest_from_host_to_host) {
    pair_of_hosts s = open_site();
    browser b = {json_object(), ""};
    request(&b, s.one, NULL);
    const char *code = between(request(&b, s.two, "do=new+tictactoe&vs=human"), "/join/", "\"");
    guest o = guest_arrive(s.one, "bob");
    guest_sit(&o, textf("join %s", code));
    const char *const mine[] = {"0", "1", "2"}, *const theirs[] = {"4", "5"};
    for (size_t i = 0; i < 3; i++) {
        browser before = b;
        request(&b, i % 2 ? s.two : s.one, textf("do+cell+%s=x", mine[i]));
        assert_status(request(&before, s.one, "do+resign=x"), 403);
        assert_field(next_named(o.io, "move"), "seat", "0");
        if (i < 2)
            club_ask(o.io, theirs[i], "move");
    }
    assert_field(next_named(o.io, "over"), "winner", "0");
    ck_assert_uint_eq(count_of(b.page, "[X]"), 3);
    json_decref(b.cookies);
}

TEST(a_long_reply_comes_whole_from_another_host) {
    pair_of_hosts s = open_site();
    guest g = guest_arrive(s.one, "日本語"), again = {.io = club_arrive(s.two)};
    guest_sit(&g, "new 2048 size=8");
    club_slide(g.io, 200);
    club_ask(g.io, "resign", "over");
    json_t *review = club_ask(g.io, "review", "review");
    guest_sit(&again, textf("rejoin %s", g.token));
    stream_say(again.io, "review");
    const char *heard = stream_until(again.io, "{\"event\":\"review\"");
    ck_assert_uint_gt(strlen(heard), 10000);
    ck_assert(json_equal(event_at(heard, -1), review));
}
