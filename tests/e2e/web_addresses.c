/* The lasting addresses of games, players and races. */
#include "support/hosting.h"
#include "support/web.h"

static const char *body_of(const char *answer) {
    assert_status(answer, 200);
    return strstr(answer, "\r\n\r\n") + 4;
}

TEST(each_serves_the_same_page_whatever_the_name) {
    static const char *const paths[] = {"/game/7k2m9xq4hcw3ba",
                                        "/race/KQPXBCDF",
                                        "/player/Ada",
                                        "/player/Zo%C3%AB",
                                        "/player/a%2Fb",
                                        "/player/a/b",
                                        "/player/..%2F..%2Fbasic",
                                        "/player/../basic",
                                        "/player/100%",
                                        "/player/%00",
                                        "/player/%3Cb%3E%22",
                                        "/player/?name=..",
                                        "/player/main.js",
                                        "/player/a%3Fbasic"};
    const char *site = web_site(SERVE("--http", "0"));
    const char *page = body_of(web_get(site, "/", ""));
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        ck_assert_msg(str_equal(body_of(web_get(site, paths[i], "")), page), "%s", paths[i]);
    assert_contains(web_get(site, "/race/KQPX?basic", ""), "Location: /basic/join/KQPX\r");
    assert_contains(web_get(site, "/player/a%0D%0Ab?basic", ""), "Location: /basic\r");
}

TEST(what_cannot_be_a_game_is_not_found) {
    static const char *const names[] = {"",
                                        "short",
                                        "7K2M9XQ4HCW3BA",
                                        "7k2m9xq4hcw3ba/x",
                                        "7k2m9xq4hcw3ba.json",
                                        ".jsonl",
                                        "7k2m9xq4hcw3ba.jsonl",
                                        "..%2Fscores.db",
                                        "123456789012345678901234567890123"};
    const char *site = web_site(SERVE("--http", "0"));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_status(web_get(site, textf("/game/%s", names[i]), ""), 404);
    assert_status(web_get(web_site(START("--http", "0")), "/game/7k2m9xq4hcw3ba.jsonl", ""), 404);
}

/* Returns the id of a game that is one move from its end. */
static const char *begin_a_game(const process *server, guest *x, guest *o) {
    guests_pair(server, x, o);
    guests_play(x, o, "1 4 2 5");
    return field(stream_ask(x->io, "state", "state"), "id");
}

static const char *finished_game(const process *server) {
    guest x, o;
    const char *id = begin_a_game(server, &x, &o);
    guests_play(&x, &o, "3");
    stream_expect(x.io, "over");
    return id;
}

TEST(a_log_is_sent_without_secrets_once_its_game_has_ended) {
    process *server = SERVE("--http", "0");
    const char *site = web_site(server);
    guest x, o;
    const char *id = begin_a_game(server, &x, &o), *path = textf("/game/%s.jsonl", id);
    assert_status(web_get(site, path, ""), 404);
    guests_play(&x, &o, "3");
    stream_expect(x.io, "over");
    const char *answer = web_get(site, path, "");
    assert_contains(answer, textf("filename=\"%s.jsonl\"", id));
    assert_events(body_of(answer), "start move move move move move over");
    assert_lacks(answer, "token");
    file_write("fetched.jsonl", body_of(answer));
    assert_clean(RUN("", "verify", "fetched.jsonl"));
    const char *both = web_exchange(site, textf("HEAD %s HTTP/1.1\r\nHost: localhost\r\n\r\n"
                                                "GET %s HTTP/1.0\r\nHost: localhost\r\n\r\n",
                                                path, path));
    ck_assert_uint_eq(count_of(both, "200 OK"), 2);
    ck_assert_uint_eq(count_of(both, "\"event\":\"over\""), 1);
}

static stream *ask_for_log(const char *site, const char *id, const char *client) {
    stream *s = stream_connect(site, 1024);
    stream_say(s,
               textf("GET /game/%s.jsonl HTTP/1.0\r\nHost: localhost\r\nX-Forwarded-For: %s\r\n\r",
                     id, client));
    return s;
}

/* Its log is far more than the sockets hold. */
static const char *long_game(const process *server) {
    guest g = guest_arrive(server, "ada");
    guest_sit(&g, "new 2048 size=8");
    const char *id = field(next_named(g.io, "start"), "id");
    for (int i = 0; i < 5; i++) {
        stream_say(g.io, textf("%sping", repeated("left\nup\nright\ndown\n", 100)));
        stream_until(g.io, "\"pong\"");
    }
    stream_say(g.io, "resign");
    next_named(g.io, "over");
    return id;
}

TEST(an_address_has_only_four_logs_under_way) {
    process *server =
        SERVE("--http", "0", "--trust-proxy", "127.0.0.1", "--max-commands", "100000");
    const char *site = web_site(server), *id = long_game(server);
    stream *slow[4];
    for (size_t i = 0; i < COUNT_OF(slow); i++)
        assert_status(stream_line(slow[i] = ask_for_log(site, id, "203.0.113.1")), 200);
    assert_status(stream_line(ask_for_log(site, id, "203.0.113.1")), 429);
    assert_status(stream_line(ask_for_log(site, id, "203.0.113.2")), 200);
    stream_close(slow[0]);
    WAIT_UNTIL(strstr(stream_line(ask_for_log(site, id, "203.0.113.1")), "200"));
    ck_assert_str_eq(column(body_of(web_get(site, textf("/game/%s.jsonl", id), "")), "result"),
                     "abandoned");
    ck_assert_int_eq(process_kill(server, SIGTERM).status, 0);
}

TEST(the_host_stops_cleanly_while_logs_are_awaited) {
    process *server = SERVE("--http", "0");
    const char *site = web_site(server), *id = finished_game(server);
    for (int i = 0; i < 40; i++) {
        stream *s = ask_for_log(site, id, "");
        if (i % 2)
            stream_close(s);
    }
    ck_assert_int_eq(process_kill(server, SIGTERM).status, 0);
}
