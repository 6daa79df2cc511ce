/* Behind a proxy: whose address counts, and a site that lives below a path. */
#include "support/web.h"

#define SERVE_PAGE(...) START("serve", "--frontend", "web", "--http", "0", __VA_ARGS__)

static stream *stay(const char *site, const char *forwarded) {
    const char *header = textf("X-Forwarded-For: %s\r\n", forwarded);
    return tab_upgrade(stream_connect(site, 0), upgrade_request(site, "/ws", header));
}

static const char *visit(const char *site, const char *forwarded) {
    return web_get(site, "/basic", textf("X-Forwarded-For: %s\r\n", forwarded));
}

static const char *capped_site(const char *trusted) {
    return web_site(SERVE_PAGE("--max-per-address", "1", "--trust-proxy", trusted));
}

TEST(the_header_is_ignored_unless_its_sender_is_trusted) {
    const char *sites[] = {web_site(SERVE_PAGE("--max-per-address", "1")),
                           capped_site("192.0.2.1,127.0.0.2,::1")};
    for (size_t i = 0; i < COUNT_OF(sites); i++) {
        stay(sites[i], "203.0.113.1");
        assert_status(visit(sites[i], "203.0.113.1"), 200);
    }
}

static const struct {
    const char *first, *same, *other;
} clients[] = {
    {"203.0.113.1", "198.51.100.1, 203.0.113.1", "203.0.113.1, 198.51.100.1"},
    {"203.0.113.1", "junk, 203.0.113.1 ,192.0.2.127,, 127.0.0.1", "203.0.113.1, 192.0.2.128"},
    {"203.0.113.1", "198.51.100.1\r\nx-forwarded-for:203.0.113.1", "203.0.113.2"},
    {"203.0.113.1:4711", "::ffff:203.0.113.1", "203.0.113.2:4711"},
    {"2001:db8:1:1::1", "[2001:db8:1:1::2]:80, 2001:db8:ffff::1", "2001:db8:1:2::1"},
    {"unknown", "127.0.0.1, <b>", "203.0.113.1"},
};

TEST_EACH(the_client_is_the_last_stranger_in_the_header, clients) {
    const char *site = capped_site("127.0.0.1, 192.0.2.0/25,2001:db8:ffff::/48");
    stay(site, clients[_i].first);
    const char *refusal = visit(site, clients[_i].same);
    assert_status(refusal, 503);
    assert_contains(refusal, "from one address");
    assert_status(visit(site, clients[_i].other), 200);
}

TEST(one_connection_of_a_proxy_carries_different_clients) {
    const char *site = capped_site("127.0.0.0/8");
    stay(site, "203.0.113.1");
    const char *ask = "HEAD /basic HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: 203.0.113.";
    const char *all = web_exchange(site, textf("%s3\r\n\r\n%s2\r\n\r\n%s1\r\n\r\n"
                                               "HEAD /basic HTTP/1.0\r\nHost: localhost\r\n\r\n",
                                               ask, ask, ask));
    ck_assert_uint_eq(count_of(all, "HTTP/1.1 200"), 3);
    ck_assert_uint_eq(count_of(strstr(all, "HTTP/1.1 503"), "HTTP/1.1 200"), 1);
}

TEST(a_client_that_has_gone_makes_room) {
    const char *site = capped_site("127.0.0.1");
    stream *tab = stay(site, "203.0.113.1");
    assert_status(visit(site, "203.0.113.1"), 503);
    stream_close(tab);
    WAIT_UNTIL(strstr(visit(site, "203.0.113.1"), "200 OK"));
}

TEST(bad_settings_are_named) {
    assert_refused(process_wait(SERVE_PAGE("--trust-proxy", "nginx")), 2, "'nginx' is neither");
    assert_refused(process_wait(SERVE_PAGE("--trust-proxy", "::1,")), 2, "--trust-proxy");
    assert_refused(process_wait(SERVE_PAGE("--trust-proxy", "10.0.0.0/33")), 2, "0 to 32");
    assert_refused(process_wait(SERVE_PAGE("--public-url", "https://a.example/\"x")), 2, "plain");
    assert_refused(process_wait(SERVE_PAGE("--public-url", "https://a.example/game")), 2, "own");
}

static const char *const prefixes[] = {"/Club/parlor", ""};

TEST_EACH(a_site_below_a_path_works_whether_or_not_the_proxy_takes_that_off, prefixes) {
    const char *site = web_site(SERVE_PAGE("--public-url", "https://a.example/Club/parlor/"));
    const char *left_on = prefixes[_i];
    const char *page =
        web_get(site, textf("%s/player/a%%2Fb", left_on), "Accept-Encoding: gzip\r\n");
    assert_status(page, 200);
    assert_contains(page, "</html>");
    ck_assert_uint_eq(count_of(page, "=\"/"), count_of(page, "=\"/Club/parlor/"));
    const char *script = between(page, "type=\"module\" src=\"/Club/parlor", "\"");
    assert_contains(web_get(site, textf("%s%s", left_on, script), ""), "text/javascript");
    assert_contains(web_get(site, textf("%s/?basic", left_on), ""),
                    "Location: /Club/parlor/basic\r");
    assert_contains(web_get(site, textf("%s/basic", left_on), ""), "action=\"/Club/parlor/basic\"");
    assert_status(web_get(site, textf("%s/health", left_on), ""), 200);
    assert_status(web_get(site, "/Club/parlor", ""), 200);
    assert_status(web_get(site, "/Club/parlorbasic", ""), 404);
    const char *upgrade =
        upgrade_request("a.example", textf("%s/ws", left_on), "Origin: https://a.example\r\n");
    tab_ask(tab_upgrade(stream_connect(site, 0), upgrade), "new 2048", "start");
}
