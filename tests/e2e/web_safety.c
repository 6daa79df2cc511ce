#include "support/web.h"

TEST(only_loopback_is_bound) {
    const char *site = web_site(START("--http", "0"));
    uint64_t port;
    ck_assert(parse_number(strchr(site, ':') + 1, &port));
    const char *listening = textf(":%04X 00000000:0000 0A", (unsigned)port);
    assert_contains(file_read("/proc/net/tcp"), textf("0100007F%s", listening));
    assert_lacks(file_read("/proc/net/tcp"), textf("00000000%s", listening));
    if (file_exists("/proc/net/tcp6"))
        assert_lacks(file_read("/proc/net/tcp6"),
                     textf(":%04X %s:0000 0A", (unsigned)port, repeated("0", 32)));
}

TEST(a_busy_port_or_a_bad_setting_is_an_error) {
    assert_refused(RUN("", "--http", listener_open().address), 1, "already in use");
    assert_refused(RUN("", "--http", "0", "--public-url", "games.example"), 2, "--public-url");
}

TEST(foreign_hosts_and_origins_are_refused) {
    const char *site = web_site(START("--http", "0", "--public-url", "https://games.example/"));
    assert_status(web_exchange(site, "GET / HTTP/1.1\r\nHost: other.example\r\n\r\n"), 403);
    assert_status(web_exchange(site, "GET / HTTP/1.0\r\nHost: localhost:1\r\n\r\n"), 200);
    assert_status(web_exchange(site, "GET / HTTP/1.0\r\nHost: games.example\r\n\r\n"), 200);
    assert_status(web_get(site, "/", "Origin: https://games.example\r\n"), 200);
    assert_status(web_exchange(site, upgrade_request("other.example", "/ws", "")), 403);
    const char *origins[] = {"http://other.example", "null", "http://127.0.0.1:1"};
    for (size_t i = 0; i < COUNT_OF(origins); i++)
        assert_status(
            web_exchange(site, upgrade_request(site, "/ws", textf("Origin: %s\r\n", origins[i]))),
            403);
}

TEST(every_response_has_the_policy) {
    const char *site = web_site(START("--http", "0"));
    const char *paths[] = {"/", "/join/abc", "/basic", "/themes.css", "/missing"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const char *policy = between(web_get(site, paths[i], ""), "Security-Policy: ", "\r");
        assert_contains(policy, "default-src 'none'");
        assert_lacks(policy, "unsafe");
    }
}

TEST(no_path_reaches_a_file_but_a_log) {
    const char *site = web_site(START("--http", "0"));
    file_write(DATA_FOLDER "/other.jsonl", "private");
    file_write(LOGS_FOLDER "/kept.jsonl", repeated("public\n", 30000));
    const char *paths[] = {"/logs/../other.jsonl", "/logs/..%2fother.jsonl", "/logs/",
                           "/" DATA_FOLDER "/other.jsonl"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        assert_status(web_get(site, paths[i], ""), 404);
    ck_assert_uint_eq(count_of(web_get(site, "/logs/kept.jsonl", ""), "public\n"), 30000);
    site = web_site(START("serve", "--frontend", "web", "--http", "0"));
    assert_status(web_get(site, "/logs/kept.jsonl", ""), 404);
}

TEST(large_and_slow_requests_are_told_why) {
    process *p = START("--http", "0", "--http-timeout", "1");
    const char *site = web_site(p);
    assert_status(web_get(site, "/", textf("Cookie: %s\r\n", repeated("x", 8000))), 200);
    assert_status(web_get(site, "/", textf("Cookie: %s\r\n", repeated("x", 8200))), 431);
    assert_status(web_post(site, "", repeated("x", 50000)), 413);
    assert_status(web_exchange(site, "GET / HTTP/1.1\r\n"), 408);
    const char *unfinished =
        "POST /basic HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\nx";
    ck_assert_str_eq(web_exchange(site, unfinished), "");
    ck_assert_int_eq(process_kill(p, SIGTERM).status, 0);
}

TEST(connections_are_capped) {
    const char *site = web_site(START("--http", "0", "--max-http", "1"));
    stream *tab = tab_connect(site, "/ws");
    assert_status(web_exchange(site, ""), 503);
    tab_ask(tab, "ping", "pong");
}
